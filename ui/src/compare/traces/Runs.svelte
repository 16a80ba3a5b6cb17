<!-- Two aligned runs: where they differ, the rows themselves, and the chosen one. -->
<script lang="ts">
  import { counted, grouped } from '../../format';
  import { isTyping } from '../../parts/typing';
  import Unanswered from '../../parts/Unanswered.svelte';
  import { workspace } from '../../workspace/store.svelte';
  import { DIFFERENCE, placeName } from '../words';
  import AlignedRows from './AlignedRows.svelte';
  import DivergenceMap from './DivergenceMap.svelte';
  import ExportRows from './ExportRows.svelte';
  import type { Pair } from './pair.svelte';
  import RowDetail from './RowDetail.svelte';

  /** A stale pair stays in view, faded, for the moment that the next one takes. */
  const { pair, stale }: { pair: Pair; stale: boolean } = $props();

  const comparison = $derived(pair.comparison);
  const diff = $derived(comparison.diff);
  const starts = $derived(comparison.region_rows.flatMap((rows) => (rows ? [rows.first] : [])));
  const row = $derived(
    Math.max(0, Math.min(workspace.compare.traces.row ?? starts[0] ?? 0, comparison.rows - 1)),
  );
  const previous = $derived(starts.findLast((start) => start < row));
  const next = $derived(starts.find((start) => start > row));
  const region = $derived(
    comparison.region_rows.findIndex(
      (rows) => rows && rows.first <= row && row < rows.first + rows.count,
    ),
  );
  let shown = $state({ top: 0, count: 0 });

  function go(to: number | undefined): void {
    if (to !== undefined) workspace.compare.traces.row = to;
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (isTyping(event) || stale || ctrlKey || metaKey || altKey) return;
    if (key.toLowerCase() === 'n') go(next);
    if (key.toLowerCase() === 'p') go(previous);
  }
</script>

<svelte:window {onkeydown} />

<div class={['runs', { stale }]} inert={stale} aria-busy={stale}>
  <div class="head">
    <p role="status">
      {#if stale}
        Comparing…
      {:else if diff.first}
        <strong class="bad">{counted(diff.region_count, 'divergence')}.</strong>
        The runs first {DIFFERENCE[diff.first.kind]} at step {grouped(diff.first.step)}{diff.first
          .in_setup
          ? ' of the key set-up'
          : ''}, {placeName(diff.first)}.
      {:else}
        <strong>These two runs are alike</strong> in every branch, address and cycle. That speaks for
        these two secrets only.
      {/if}
    </p>
    {#if starts.length > 0}
      <div role="group" aria-label="Divergences">
        {#if region >= 0}
          <span class="quiet">
            {grouped(region === diff.regions.length - 1 ? diff.region_count : region + 1)} of
            {grouped(diff.region_count)}
          </span>
        {/if}
        <button
          class="small"
          aria-disabled={previous === undefined}
          aria-keyshortcuts="P"
          onclick={() => go(previous)}
        >
          Previous <kbd aria-hidden="true">P</kbd>
        </button>
        <button
          class="small"
          aria-disabled={next === undefined}
          aria-keyshortcuts="N"
          onclick={() => go(next)}
        >
          Next <kbd aria-hidden="true">N</kbd>
        </button>
      </div>
    {/if}
  </div>
  {#each diff.notes as note (note)}<p class="note">Note: {note}.</p>{/each}
  {#if !comparison.complete}
    <p class="note">The runs part so often that the rows below end before they do.</p>
  {/if}
  <DivergenceMap {comparison} {row} {shown} {previous} {next} {go} />
  {#if pair.problem}<Unanswered problem={pair.problem} again={() => pair.again()} />{/if}
  <AlignedRows {pair} {row} {go} bind:shown />
  <RowDetail {comparison} row={pair.row(row)} />
  <div class="head foot">
    <p class="quiet">
      {#each diff.runs as { cycles }, side (side)}
        {side === 0 ? 'A' : ', B'}
        {cycles === null ? 'did not return' : `takes ${counted(cycles, 'cycle')}`}{/each}; simulated
      on {diff.board ?? diff.core}.
    </p>
    <ExportRows {pair} from={shown.top} />
  </div>
</div>

<style>
  .runs {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 5px;
    min-height: 0;
    padding-top: 6px;
    border-top: 1px solid var(--line);
  }

  .stale {
    opacity: 0.4;
  }

  .head,
  [role='group'] {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 6px;
    align-items: center;
    font-variant-numeric: tabular-nums;
  }

  .head > p {
    flex: 1 1 280px;
    overflow-wrap: anywhere;
  }

  .foot,
  .note,
  [role='group'] {
    font-size: 12px;
  }

  .note {
    color: var(--warn);
    overflow-wrap: anywhere;
  }

  [aria-disabled='true'] {
    cursor: default;
    opacity: 0.45;
  }

  kbd {
    padding: 0 3px;
    border: 1px solid var(--quiet);
    border-radius: 3px;
    font: 10px var(--mono);
  }
</style>
