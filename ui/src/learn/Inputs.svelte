<!-- The data that a lesson runs on. -->
<script lang="ts">
  import type { Problem } from '../core/client.svelte';
  import type { LessonInfo } from '../generated/protocol';
  import Field from '../parts/Field.svelte';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import { workspace } from '../workspace/store.svelte';
  import { catalogOf } from './target';

  const { lesson, problem }: { lesson: LessonInfo; problem: Problem | undefined } = $props();

  const FIELDS = [
    ['key', 'Key'],
    ['input', 'Plaintext'],
    ['iv', 'IV'],
  ] as const;

  const saved = workspace.learn;
  const own = $derived(catalogOf(lesson.target));

  function reset(): void {
    for (const [field] of FIELDS) saved[field] = undefined;
  }
</script>

<div role="group" aria-label="Inputs">
  {#each FIELDS as [field, label] (field)}
    {#if own?.[field]}
      <Field
        {label}
        placeholder={own[field]}
        invalid={problem?.field === field}
        bind:value={() => saved[field] ?? own[field] ?? '', (typed) => (saved[field] = typed)}
      />
    {/if}
  {/each}
  <button title="Go back to the lesson's own data" onclick={reset}>Reset</button>
</div>
{#if problem}<div class="problem"><ProblemNote {problem} /></div>{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 12px;
  }

  div > :global(label) {
    flex-basis: 320px;
  }

  .problem {
    margin-top: 6px;
  }
</style>
