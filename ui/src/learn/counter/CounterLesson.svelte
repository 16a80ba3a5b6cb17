<!-- The lesson on a GPU thread's bitsliced counter, computed by the search kernel itself. -->
<script lang="ts">
  import type { Problem } from '../../core/client.svelte';
  import { coalesced } from '../../core/coalesced';
  import type { CounterView, PlantedLaunch } from '../../generated/protocol';
  import { backendName, described, useBackends, type Device } from '../../gpu/backends.svelte';
  import ProblemNote from '../../parts/ProblemNote.svelte';
  import { workspace } from '../../workspace/store.svelte';
  import PageGuide from '../PageGuide.svelte';
  import Candidates from './Candidates.svelte';
  import Kernel from './Kernel.svelte';
  import KeyPlanes from './KeyPlanes.svelte';
  import LaunchMap from './LaunchMap.svelte';
  import { PAGES } from './pages';

  let { page = $bindable() }: { page: number } = $props();

  const backends = useBackends();

  const saved = workspace.learn;
  const { thread, lane } = $derived(saved);

  let onCpu: boolean = $state(false);
  let shown: { view: CounterView; device: Device } | undefined = $state.raw();
  let launched: { launch: PlantedLaunch; device: Device } | undefined = $state.raw();
  let failure: Problem | undefined = $state.raw();

  const at = $derived(PAGES[page] ? page : page > 0 ? PAGES.length - 1 : 0);
  const id = $derived(PAGES[at]?.id);
  const next = $derived(PAGES[at]?.next);
  const adapter = $derived(backends.found?.adapters[0]);
  const device = $derived((!onCpu && adapter) || backends.found?.cpu);
  const problem = $derived(backends.problem ?? failure);
  const launch = $derived.by(() => {
    if (!launched || launched.device !== device) return undefined;
    const { planted } = launched.launch;
    return planted.thread === thread && planted.lane === lane ? launched.launch : undefined;
  });

  const refresh = coalesced(async () => {
    const used = device;
    if (!used) return;
    const { result, error } = await backends.look({ type: 'counter', thread, on: used.on });
    if (result) shown = { view: result, device: used };
    failure = error;
  });
  $effect(() => {
    void [thread, device];
    queueMicrotask(refresh);
  });

  async function run(): Promise<void> {
    const used = device;
    if (!used) return;
    launched = failure = undefined;
    const ended = await backends.run('launch', async (ask) => {
      const { result } = await ask({ type: 'plant', thread, lane, on: used.on });
      launched = { launch: result, device: used };
    });
    if (ended?.kind !== 'cancelled') failure = ended;
  }

  function press({ detail }: MouseEvent): void {
    if (next) page = at + 1;
    else if (!backends.job) void run();
    else if (detail < 2) backends.cancel();
  }
</script>

{#if problem}
  <div class="line">
    <ProblemNote {problem} />
    <button onclick={() => (backends.found ? refresh() : backends.find())}>Try again</button>
  </div>
{/if}

<div class="lesson">
  <div class="words">
    <PageGuide pages={PAGES} {at} onturn={(to) => (page = to)}>
      <button class="primary" disabled={!next && !backends.found} onclick={press}>
        {next ?? (backends.job ? 'Cancel' : 'Launch')}
      </button>
    </PageGuide>
    {#if id === 'code' && shown}<Kernel source={shown.view.source} />{/if}
  </div>

  <section class="panel picture" aria-label="The thread’s words">
    {#if shown}
      {const { view } = $derived(shown)}
      <div class="sliders">
        {#if id !== 'lanes'}
          {const last = $derived(view.threads_per_block * view.blocks_per_grid - 1)}
          <label>
            Thread <input type="range" min="0" max={last} bind:value={saved.thread} />
            <b aria-hidden="true">{thread}</b>
          </label>
        {/if}
        <label>
          Lane <input type="range" dir="rtl" min="0" max="31" bind:value={saved.lane} />
          <b aria-hidden="true">{lane}</b>
        </label>
      </div>
      {#if id === 'keys'}
        <Candidates {view} {lane} />
      {:else if id === 'launch'}
        <LaunchMap
          {view}
          bind:thread={saved.thread}
          {lane}
          {launch}
          running={backends.job !== undefined}
        />
      {:else}
        <KeyPlanes
          {view}
          bind:lane={saved.lane}
          lanesOnly={id === 'lanes'}
          withInputs={id === 'code'}
        />
      {/if}
    {:else if !problem}
      <p class="line">
        <progress aria-label="Starting the device"></progress> Starting the device…
      </p>
    {/if}
    {#if backends.found && device}
      <p class="quiet line source">
        {#if shown}Computed on {described(shown.device)}.{/if}
        {#if adapter}
          <button
            class="small"
            disabled={backends.job !== undefined}
            onclick={() => (onCpu = !onCpu)}
          >
            Use {onCpu ? backendName('wgpu') : 'the CPU'}
          </button>
        {:else}
          No {backendName('wgpu')}: {backends.found.lacking[0]?.reason}.
        {/if}
      </p>
    {/if}
  </section>
</div>

<style>
  .lesson,
  .words,
  .picture {
    display: flex;
    flex-direction: column;
    gap: 8px;
    min-width: 0;
  }

  .picture {
    padding: 10px 12px;
  }

  .line {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 8px;
    align-items: center;
  }

  .source {
    margin-top: auto;
    font-size: 12px;
  }

  .sliders {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 20px;
  }

  label {
    display: grid;
    flex: 1 1 260px;
    grid-template-columns: 50px 1fr 2.8em;
    gap: 8px;
    align-items: center;
    min-height: 28px;
    font-variant-numeric: tabular-nums;
  }

  input {
    width: 100%;
    margin: 0;
  }

  /* The guide's buttons are fixed at the foot. */
  @media (max-width: 999.9px) {
    .lesson {
      padding-bottom: 56px;
    }
  }

  @media (min-width: 1000px) {
    .lesson {
      display: grid;
      flex: 1;
      grid-template: minmax(0, 1fr) / minmax(400px, 5fr) minmax(0, 7fr);
      min-height: 0;
    }

    .words,
    .picture {
      overflow: auto;
    }
  }
</style>
