<script lang="ts">
  import { platform } from '#platform';
  import { fileName } from '../format';
  import Notice from '../parts/Notice.svelte';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import type { Program } from '../program/saved';
  import { store } from '../workspace/store.svelte';

  function filesOf({ own, edits }: Program): string {
    return [...own.files, ...edits].map(({ name }) => fileName(name)).join(', ');
  }
</script>

{#if store.linkProblem}
  <Notice>
    <ProblemNote problem={store.linkProblem} />
    <button class="small" onclick={() => (store.linkProblem = undefined)}>Dismiss</button>
  </Notice>
{/if}
{#if store.storageProblem}<ProblemNote problem={store.storageProblem} />{/if}
{#each store.setAside as aside (aside.id)}
  <Notice label="Work set aside">
    {#if aside.program}
      <p>Your earlier work on <b>{filesOf(aside.program)}</b> was set aside, and is safe.</p>
      <button class="small" onclick={() => store.restore(aside)}>Bring it back</button>
    {:else}
      <p>Stored work is damaged, or from a newer Slicescope. It was set aside unchanged.</p>
    {/if}
    <button class="small" onclick={() => platform.save('slicescope-work.json', aside.text)}>
      {platform.desktop ? 'Save…' : 'Download'}
    </button>
    <button
      class="small"
      onclick={async () => (await platform.confirm('Delete it for good?')) && store.discard(aside)}
    >
      Delete
    </button>
  </Notice>
{/each}
{#if platform.desktop}<platform.desktop.Shell />{/if}
