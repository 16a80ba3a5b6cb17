<!-- The Learn area: one lesson at a time, and the way to the others. -->
<script lang="ts">
  import type { Answer } from '../core/client.svelte';
  import { useSimulator } from '../core/simulator';
  import type { LessonInfo } from '../generated/protocol';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import Working from '../parts/Working.svelte';
  import { freshWorkspace } from '../workspace/format';
  import { workspace } from '../workspace/store.svelte';
  import Lesson from './Lesson.svelte';
  import LessonBar from './LessonBar.svelte';
  import { PAGED } from './paged';
  import Retry from './Retry.svelte';

  const simulator = useSimulator('lessons');

  let guided: Answer<LessonInfo[]> | undefined = $state.raw();
  /** The reader has gone from one lesson to another, so the new title takes the focus. */
  let moved: boolean = $state(false);

  const lessons = $derived(guided?.result ? [...guided.result, ...PAGED] : []);
  const found = $derived(lessons.findIndex(({ id }) => id === workspace.learn.lesson));
  const index = $derived(Math.max(0, found));
  const lesson = $derived(lessons[index]);
  const next = $derived(lessons[index + 1]);

  async function list(): Promise<void> {
    guided = undefined;
    guided = await simulator.ask({ type: 'lessons' });
  }
  void list();

  function choose(id: string): void {
    if (id === lesson?.id && found >= 0) return;
    Object.assign(workspace.learn, freshWorkspace().learn, {
      lesson: id,
      key: undefined,
      input: undefined,
      iv: undefined,
    });
    moved = true;
    scrollTo(0, 0);
  }
</script>

{#snippet bar()}
  <LessonBar {lessons} {index} focused={moved} onchoose={choose} />
{/snippet}

{#if guided?.error}
  <Retry problem={guided.error} onretry={list} />
{:else if !lesson}
  <Working of={simulator} doing="Starting the simulator" />
{:else}
  {#if found < 0 && workspace.learn.lesson}
    {const message = $derived(`there is no lesson “${workspace.learn.lesson.slice(0, 40)}”`)}
    <ProblemNote problem={{ message, hint: 'this is the first' }} />
  {/if}
  {#key lesson.id}
    {#if 'load' in lesson}
      <div class="top">
        {@render bar()}
        {#if next}<button onclick={() => choose(next.id)}>Next lesson</button>{/if}
      </div>
      {#await lesson.load() then { default: Pages }}
        <Pages bind:page={workspace.learn.step} />
      {:catch}
        <ProblemNote
          problem={{ message: 'this lesson could not be fetched', hint: 'reload the page' }}
        />
      {/await}
    {:else}
      <Lesson {simulator} {lesson} {bar} onnext={() => choose(next?.id ?? '')} />
    {/if}
  {/key}
{/if}

<style>
  .top {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    align-items: center;
    justify-content: space-between;
  }
</style>
