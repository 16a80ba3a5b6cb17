<!-- What the desktop app has to say or ask, in any area. -->
<script lang="ts">
  import Notice from '../../parts/Notice.svelte';
  import ProblemNote from '../../parts/ProblemNote.svelte';
  import { workspace } from '../../workspace/store.svelte';
  import { listen } from './events';
  import { notice } from './notice.svelte';
  import Question from './Question.svelte';
  import { prune, takeFromDisk, watches } from './watched.svelte';

  const SAVED_SHOWN_MS = 6000;

  listen();
  $effect(prune);
  $effect(() => {
    if (notice.saved === undefined) return;
    const timer = setTimeout(() => (notice.saved = undefined), SAVED_SHOWN_MS);
    return () => clearTimeout(timer);
  });
</script>

{#if notice.failure}
  <Notice>
    <ProblemNote problem={{ message: notice.failure }} />
    <button class="small" onclick={() => (notice.failure = undefined)}>Dismiss</button>
  </Notice>
{/if}
{#if notice.saved}<p class="panel saved" role="status">Saved <code>{notice.saved}</code></p>{/if}
{#each workspace.program.kind === 'own' ? watches : [] as watch (watch.name)}
  {#if watch.problem}
    <ProblemNote
      problem={{ message: watch.problem, hint: `the results are for an earlier ${watch.name}` }}
    />
  {:else if watch.inConflict}
    <Notice label="Changed on disk">
      <p class="warn">
        <b>{watch.name}</b> on disk differs from the copy here, which the results are for.
      </p>
      <button class="small" onclick={() => takeFromDisk(watch)}>Load from disk</button>
      <button class="small" onclick={() => (watch.inConflict = false)}>Keep this copy</button>
    </Notice>
  {/if}
{/each}
<Question />

<style>
  .saved {
    position: fixed;
    right: 14px;
    bottom: 14px;
    z-index: 20;
    max-width: 60vw;
    overflow-wrap: anywhere;
  }
</style>
