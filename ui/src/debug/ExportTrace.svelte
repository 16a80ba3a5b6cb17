<!-- Saves the trace, or a range of it. It is fetched in pieces, so that it can be cancelled. -->
<script lang="ts">
  import type { Problem } from '../core/client.svelte';
  import type { Simulator } from '../core/simulator';
  import { platform } from '#platform';
  import { counted, grouped } from '../format';
  import type { Opened, ExportFormat } from '../generated/protocol';
  import ProblemNote from '../parts/ProblemNote.svelte';

  interface Props {
    simulator: Simulator;
    /** Undefined unless the simulator holds the latest program. */
    opened: Opened | undefined;
    /** The worker may have died, and the program with it. */
    onfailure: () => void;
  }

  const { simulator, opened, onfailure }: Props = $props();

  const PIECE_STEPS = 5000;
  const MANY_STEPS = 500_000;
  /** Of a row, roughly. */
  const BYTES = { csv: 130, json: 380 };

  let dialog: HTMLDialogElement;
  let typed = $state({ from: '', to: '' });
  /** Steps written so far, while it is at work. */
  let work: { done: number } | undefined = $state();
  let problem: Problem | undefined = $state.raw();

  const steps = $derived(opened?.steps ?? 0);
  const numberIn = (text: string): number => Number(text.replace(/[\s,_]/g, '') || NaN);
  const [from, to] = $derived([numberIn(typed.from), numberIn(typed.to)]);
  const isValid = $derived(
    [from, to].every(Number.isInteger) && from >= 0 && from < to && to <= steps,
  );
  const megabytes = (format: ExportFormat): string =>
    grouped(Math.round(((to - from) * BYTES[format]) / 1e6));

  function show(): void {
    typed = { from: '0', to: grouped(steps) };
    problem = undefined;
    dialog.showModal();
  }

  async function save(format: ExportFormat): Promise<void> {
    work = { done: 0 };
    const [mine, name] = [work, `${opened?.subject.entry}-trace`];
    // Blobs, unlike strings, need not stay in the tab's memory.
    const pieces: Blob[] = [];
    const add = async (from: number, count: number): Promise<boolean> => {
      const { result, error } = await simulator.ask({ type: 'export', from, count, format });
      if (error) onfailure();
      if (work !== mine) return false;
      problem = error;
      if (error) work = undefined;
      else pieces.push(new Blob([result]));
      mine.done += count;
      return !error;
    };
    // This gives the row of names alone.
    if (from > 0 && format === 'csv' && !(await add(0, 0))) return;
    for (let at = from; at < to; at += PIECE_STEPS) {
      if (!(await add(at, Math.min(PIECE_STEPS, to - at)))) return;
    }
    platform.save(`${name}.${format === 'csv' ? 'csv' : 'jsonl'}`, new Blob(pieces));
    dialog.close();
  }
</script>

<button disabled={steps === 0} onclick={show}>Export trace…</button>

<dialog
  class="panel"
  bind:this={dialog}
  aria-label="Export trace"
  onclose={() => (work = undefined)}
>
  <div class="body">
    <h2>Export the trace</h2>
    <p class="quiet">
      One row for each instruction, with its simulated cycles. JSON has one object a line.
    </p>
    <p class="row">
      <label>From step <input type="text" bind:value={typed.from} disabled={!!work} /></label>
      <label>up to step <input type="text" bind:value={typed.to} disabled={!!work} /></label>
    </p>
    {#if !isValid}
      <p class="warn">Give two steps in order, from 0 to {grouped(steps)}.</p>
    {:else if to - from > MANY_STEPS}
      <p class="warn">
        {counted(to - from, 'row')} make about {megabytes('csv')} MB of CSV, or {megabytes('json')} MB
        of JSON, which may be more than the page can hold. A shorter range is quicker.
      </p>
    {/if}
    {#if problem}<ProblemNote {problem} />{/if}
    <p class="row end">
      {#if work}
        <progress aria-label="Exporting" max={to - from} value={work.done}></progress>
      {:else}
        <button class="primary" disabled={!isValid} onclick={() => save('csv')}>CSV</button>
        <button disabled={!isValid} onclick={() => save('json')}>JSON</button>
      {/if}
      <button onclick={() => dialog.close()}>Cancel</button>
    </p>
  </div>
</dialog>

<style>
  dialog {
    width: min(500px, 92vw);
    color: inherit;
  }

  dialog::backdrop {
    background: #0006;
  }

  .body {
    display: grid;
    gap: 10px;
    padding: 6px 0;
  }

  .row {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    align-items: center;
  }

  .end {
    justify-content: end;
  }

  progress {
    flex: 1;
  }

  input {
    width: 15ch;
  }
</style>
