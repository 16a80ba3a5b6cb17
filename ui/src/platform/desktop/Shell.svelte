<!-- What the desktop app has to say or ask, in any area. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Notice from '../../parts/Notice.svelte';
  import ProblemNote from '../../parts/ProblemNote.svelte';
  import { usesProgram } from '../../workspace/link';
  import { store, workspace } from '../../workspace/store.svelte';
  import DiskStatus from './DiskStatus.svelte';
  import { listen } from './events';
  import { notice } from './notice.svelte';
  import Question from './Question.svelte';
  import { seekIncludes } from './reload';
  import { followWorkspace, watches } from './watched.svelte';

  const SAVED_SHOWN_MS = 6000;
  const SEEK_EVERY_MS = 2000;

  listen();
  let { epoch } = store;
  $effect(() => {
    void [$state.snapshot(workspace.program.own.files), watches.map(({ path }) => path)];
    const wasReplaced = epoch !== (epoch = store.epoch);
    untrack(() => followWorkspace(wasReplaced));
  });
  $effect(() => {
    const timer = setInterval(seekIncludes, SEEK_EVERY_MS);
    return () => clearInterval(timer);
  });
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
{#if usesProgram(workspace) && workspace.program.kind === 'own'}<DiskStatus />{/if}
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
