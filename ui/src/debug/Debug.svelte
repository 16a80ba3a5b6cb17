<!-- The Debug area: a program, its source, and the machine at any step of its run. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { coalesced } from '../core/coalesced';
  import { useSimulator } from '../core/simulator';
  import { counted, grouped } from '../format';
  import type { Listing } from '../generated/protocol';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import Working from '../parts/Working.svelte';
  import type { Picked } from '../platform/platform';
  import { coreOf } from '../program/choose';
  import ProgramBar from '../program/ProgramBar.svelte';
  import { isRiscV } from '../program/starter';
  import { routineTarget, targetOf } from '../program/target';
  import { workspace } from '../workspace/store.svelte';
  import Controls from './Controls.svelte';
  import DropZone from './DropZone.svelte';
  import ExportTrace from './ExportTrace.svelte';
  import { Files } from './files.svelte';
  import Panels from './panels/Panels.svelte';
  import { Session } from './session.svelte';
  import SourcePane from './SourcePane.svelte';
  import Summary from './Summary.svelte';
  import Timeline from './Timeline.svelte';

  const saved = workspace.debug;
  const simulator = useSimulator();
  /** Answers about files, which must not wait for a long run. */
  const clerk = useSimulator();
  const session = new Session(simulator, saved);
  const files = new Files(clerk);

  let listing: Listing | undefined = $state.raw();
  let entries: string[] = $state.raw([]);
  let showsInputs: boolean = $state(
    workspace.program.kind === 'own' && workspace.program.own.args.length === 0,
  );
  let source: SourcePane | undefined = $state();

  const isCatalog = $derived(workspace.program.kind === 'catalog');
  const hasUnicorn = $derived(listing?.engines.includes('unicorn') ?? false);
  const inSetup = $derived(isCatalog && saved.inSetup);
  const target = $derived(targetOf($state.snapshot(workspace.program)));
  const { shown, problem } = $derived(session);
  const opened = $derived(shown?.opened);
  const isStale = $derived(problem !== undefined || (session.pending && !!simulator.progress));
  const wasInterrupted = $derived(problem?.kind === 'cancelled' || problem?.kind === 'unavailable');

  /** The routine whose files `files` has. */
  let sourcesOf: string | undefined;
  const consultClerk = coalesced(async () => {
    listing ??= (await clerk.ask({ type: 'list' })).result;
    if (isCatalog) {
      const routine = routineTarget(workspace.program);
      if (sourcesOf === JSON.stringify(routine)) return;
      const { result } = await clerk.ask({ type: 'sources', target: routine });
      files.shipped = result ?? [];
      sourcesOf = result && JSON.stringify(routine);
    } else if (target.result) {
      const { result } = await clerk.ask({ type: 'assemble', target: target.result });
      entries = result?.entries ?? entries;
    }
  });

  async function addFiles(picked: Picked[]): Promise<void> {
    const first = await files.add(picked);
    if (first === undefined) return;
    source?.open(first);
    showsInputs = true;
  }

  $effect(() => {
    const { result, error } = target;
    const secrets = [...saved.secrets];
    const engine = saved.engine === 'unicorn' && hasUnicorn ? saved.engine : undefined;
    const job = error
      ? { error }
      : { result: { target: { ...result, secrets, engine }, in_setup: inSetup } };
    untrack(() => {
      session.open(job);
      consultClerk();
    });
  });
  $effect(() => {
    void [saved.panel, saved.bits, saved.anchor, saved.memory, simulator.deaths];
    session.refresh();
  });
</script>

<DropZone onfiles={addFiles} />

<ProgramBar {listing} {problem} {entries} bind:open={showsInputs}>
  <span class="extras">
    {#if isCatalog}
      <label title="Debug the work that depends on the key alone, which runs before step 0">
        <input type="checkbox" bind:checked={saved.inSetup} />
        Key set-up
      </label>
    {/if}
    {#if hasUnicorn}
      <label title="Unicorn runs the program to each step shown, and the two must agree there">
        Engine
        <select aria-label="Engine" bind:value={saved.engine}>
          <option value="portable">portable</option>
          <option value="unicorn">Unicorn</option>
        </select>
      </label>
    {/if}
    <ExportTrace
      {simulator}
      opened={session.pending || problem ? undefined : opened}
      onfailure={session.refresh}
    />
  </span>
</ProgramBar>
{#if problem?.field}<ProblemNote {problem} />{/if}
{#if saved.secrets.length > 0}
  <div class="panel witness" role="note" aria-label="Witness">
    <b>Running on a witness’s inputs:</b>
    <code title={saved.secrets.join('\n').slice(0, 2000)}>
      {saved.secrets.join(' ').slice(0, 400)}
    </code>
    <button class="small" onclick={() => (saved.secrets = [])}>Use my own inputs</button>
  </div>
{/if}

<section class="panel drive" aria-label="Controls">
  <div class="buttons">
    <Controls
      {session}
      onbreakpoint={() => source?.toggleBreakpoint()}
      onrunto={() => source?.runToCursor()}
    />
  </div>
  <div class="position">
    {#if shown && opened}
      <Timeline {opened} step={shown.view.step} ongo={(step) => session.goTo(step)} />
      <p role="status">
        Step <b>{grouped(shown.view.step)}</b> of {grouped(opened.steps)}
        <span class="quiet">· {counted(shown.view.cycles, 'cycle')}</span>
        {#if shown.job.target.engine === 'unicorn'}<span class="quiet">· Unicorn</span>{/if}
        {#if shown.atBreakpoint}<span class="quiet">· breakpoint</span>{/if}
      </p>
    {/if}
  </div>
</section>

<div class="work" aria-busy={session.pending}>
  <SourcePane
    bind:this={source}
    {session}
    {files}
    isRiscV={isRiscV(coreOf(workspace.program, listing))}
    onfiles={addFiles}
  >
    <div class="summary" role="group" aria-label="Summary">
      {#if simulator.progress}
        <Working of={simulator} doing="Running" />
      {:else if wasInterrupted}
        {#if problem?.kind === 'cancelled'}The run was cancelled.{/if}
        <button class="small" onclick={() => session.runAgain()}>Run again</button>
      {:else if problem}
        <span class="quiet">It runs again as soon as this is mended.</span>
      {:else if shown && opened}
        <Summary {opened} inSetup={shown.job.in_setup} />
      {/if}
    </div>
  </SourcePane>
  <Panels {session} {isStale} onreveal={(spot) => source?.reveal(spot)} />
</div>

<style>
  .extras,
  .extras label,
  .witness,
  .buttons,
  .position,
  .summary {
    display: flex;
    gap: 4px 12px;
    align-items: center;
  }

  .extras {
    margin-left: auto;
  }

  .extras label {
    gap: 2px;
  }

  .witness {
    padding-block: 3px;
    border-color: var(--warn);
  }

  .witness code {
    flex: 1 1 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .drive {
    display: grid;
    gap: 6px;
    padding: 6px 8px;
  }

  .witness,
  .buttons,
  .position,
  .summary {
    flex-wrap: wrap;
  }

  .buttons {
    column-gap: 16px;
  }

  .position {
    min-height: 24px;
  }

  [role='status'] {
    font-variant-numeric: tabular-nums;
  }

  .summary {
    min-height: 34px;
    padding: 2px 10px;
    font-size: 13px;
  }

  .work {
    display: grid;
    flex: 1;
    grid-template: max(380px, 62dvh) auto / minmax(0, 1fr);
    gap: 8px;
  }

  @media (min-width: 1000px) {
    .work {
      grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr);
      min-height: 320px;
    }

    /* The timeline keeps its length as the numbers grow. */
    [role='status'] {
      width: 27em;
      text-align: right;
    }
  }
</style>
