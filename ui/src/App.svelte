<script lang="ts">
  import { platform } from '#platform';
  import { untrack } from 'svelte';
  import ProblemNote from './parts/ProblemNote.svelte';
  import { AREAS } from './shell/areas';
  import Notices from './shell/Notices.svelte';
  import { theme } from './shell/theme.svelte';
  import TopBar from './shell/TopBar.svelte';
  import { isShareLink } from './workspace/link';
  import { store, workspace } from './workspace/store.svelte';
  import { tieToProgram } from './workspace/ties.svelte';

  const SAVE_AFTER_MS = 300;

  let opening: boolean = $state(false);
  /** In the desktop app the GPU area stays once it has been shown, so that its job goes on. */
  let keepsGpu: boolean = $state(false);
  const area = $derived(AREAS[workspace.area]);

  /** The address then loses its fragment, or a reload would undo what is done next. */
  async function followLink(): Promise<void> {
    if (!isShareLink(location.hash)) return;
    opening = true;
    await store.openLink(location.hash);
    history.replaceState(null, '', location.pathname + location.search);
    opening = false;
  }

  let unsaved: ReturnType<typeof setTimeout> | undefined;
  function flush(): void {
    if (unsaved === undefined) return;
    clearTimeout(unsaved);
    unsaved = undefined;
    store.save();
  }

  void followLink();
  tieToProgram();
  $effect(() => {
    // Reading all of it makes any change run this again.
    $state.snapshot(workspace);
    untrack(() => (unsaved ??= setTimeout(flush, SAVE_AFTER_MS)));
  });
  $effect.pre(() => {
    if (platform.desktop && workspace.area === 'gpu') keepsGpu = true;
  });
  $effect(() => {
    document.documentElement.dataset.theme = theme.dark ? 'dark' : 'light';
  });
</script>

<svelte:window onhashchange={followLink} onpagehide={flush} />
<svelte:document onvisibilitychange={flush} />
<svelte:head><title>{area.name} · Slicescope</title></svelte:head>

{#snippet shown({ name, load }: typeof area)}
  {#await load() then { default: Area }}
    <Area />
  {:catch}
    <ProblemNote problem={{ message: `${name} could not be fetched`, hint: 'reload the page' }} />
  {/await}
{/snippet}

<TopBar />
<main>
  <Notices />
  {#if !opening && !(platform.desktop && area === AREAS.gpu)}
    {#key store.epoch}{@render shown(area)}{/key}
  {/if}
  {#if keepsGpu}
    <div style:display={area === AREAS.gpu ? 'contents' : 'none'}>{@render shown(AREAS.gpu)}</div>
  {/if}
</main>

<style>
  :global(body) {
    display: flex;
    flex-direction: column;
    max-width: 1800px;
    min-height: 100dvh;
    margin: 0 auto;
    padding: 0 14px 10px;
  }

  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 8px;
    min-height: 0;
  }

  /* An area fills the window, and scrolls within it if it must. */
  @media (min-width: 1000px) {
    :global(body) {
      height: 100dvh;
      min-height: 600px;
    }

    main {
      overflow: auto;
    }
  }
</style>
