<script lang="ts">
  import { prefersReducedMotion } from 'svelte/motion';
  import type { BitRow, Opened, View } from '../generated/protocol';
  import type { Debugger } from '../lesson/debugger.svelte';
  import BitPath from './BitPath.svelte';
  import BitRowView from './BitRowView.svelte';
  import Legend from './Legend.svelte';
  import { reuseUnchanged } from './reuse';
  import { BITS, cellUnder, lookOf, type Colouring } from './rows';
  import SwapCard from './SwapCard.svelte';
  import { travel } from './travel';

  const { debug, opened, view }: { debug: Debugger; opened: Opened; view: View } = $props();

  /** What each arrow adds to the row and to the bit number. */
  const ARROWS: Record<string, [number, number]> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, 1],
    ArrowRight: [0, -1],
  };

  let colouring: Colouring = $state('origin');
  let grid: HTMLElement | undefined = $state();
  let sky: HTMLCanvasElement | undefined = $state();
  /** The last view whose bits have all arrived. */
  let settled: View | undefined = $state.raw();

  const reuse = reuseUnchanged<BitRow>();
  const rows = $derived(reuse(view.rows));
  const swap = $derived(view.swap === null ? undefined : opened.swaps[view.swap]);
  const pending = $derived(swap !== undefined && view.step < swap.end_step);
  const travelling = $derived(
    settled !== view && debug.travelMs > 0 && !prefersReducedMotion.current ? view.moves : [],
  );

  function awaitedIn(row: number): number {
    return travelling.reduce((mask, { to }) => (to.row === row ? mask | (1 << to.bit) : mask), 0);
  }

  $effect(() => {
    if (!grid || !sky || travelling.length === 0) return;
    return travel({
      sky,
      grid,
      moves: travelling,
      durationMs: debug.travelMs,
      lookAt: ({ row, bit }) => rows[row] && lookOf(rows[row], bit, colouring, false),
      onarrival: () => (settled = view),
    });
  });

  function point(event: PointerEvent): void {
    const [cell, old] = [cellUnder(event), debug.inspected?.cell];
    if (cell && (cell.row !== old?.row || cell.bit !== old.bit)) debug.inspect(cell);
  }

  /** Shift and an arrow does for the keyboard what pointing does for the mouse. */
  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Escape') debug.inspect(undefined);
    const arrow = event.shiftKey ? ARROWS[event.key] : undefined;
    if (!arrow || (event.target instanceof Element && event.target.matches('input, select')))
      return;
    event.preventDefault();
    const from = debug.inspected?.cell;
    const within = (value: number, count: number): number => (value + count) % count;
    debug.inspect({
      row: from ? within(from.row + arrow[0], view.rows.length) : 0,
      bit: from ? within(from.bit + arrow[1], 32) : 31,
    });
  }
</script>

<svelte:window {onkeydown} />

<section class="panel" aria-label="Bit planes">
  <header>
    <h2>Bit planes</h2>
    <span class="quiet" title="With the keyboard: Shift and the arrows; Escape closes">
      Point at a bit to see where it came from.
    </span>
    <label>
      Colour by
      <select bind:value={colouring}>
        <option value="origin">origin</option>
        <option value="value">value</option>
      </select>
    </label>
  </header>

  <div class="scroller">
    <div
      class="grid"
      role="group"
      aria-label="Memory and registers, one bit a cell"
      aria-busy={travelling.length > 0}
      bind:this={grid}
      onpointermove={point}
      onpointerdown={point}
      onpointerleave={({ pointerType }) => pointerType === 'touch' || debug.inspect(undefined)}
    >
      {#each rows as row, index (row.name)}
        {#if row.in_memory !== rows[index - 1]?.in_memory}
          <div class="row ruler quiet">
            <span class="name">{row.in_memory ? 'Memory' : 'Registers'}</span>
            <div class="cells">
              {#each BITS as bit (bit)}
                <span>{row.in_memory ? (bit % 8 === 7 ? `+${3 - (bit >> 3)}` : '') : bit}</span>
              {/each}
            </div>
          </div>
        {/if}
        <BitRowView
          {row}
          {index}
          {colouring}
          pending={pending && row.swap_mask !== 0}
          awaited={awaitedIn(index)}
        />
      {/each}
      <SwapCard {swap} step={view.step} />
      <canvas class="sky" bind:this={sky}></canvas>
      {#if grid && debug.inspected}
        <BitPath {grid} cell={debug.inspected.cell} path={debug.inspected.story.path} />
      {/if}
    </div>
  </div>

  <Legend groups={colouring === 'origin' ? opened.groups : undefined} />
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 3px;
    min-height: 0;
    padding: 5px 10px 6px;
  }

  header {
    display: flex;
    flex-wrap: wrap;
    gap: 0 12px;
    align-items: center;
    font-size: 12px;
  }

  label {
    margin-left: auto;
  }

  select {
    height: 22px;
    padding: 0 2px;
  }

  .scroller {
    flex: 1;
    min-height: 0;
    overflow: auto;
  }

  .grid {
    position: relative;
    display: flex;
    flex-direction: column;
    min-width: 620px;
    min-height: 100%;
  }

  .grid :global(.row) {
    display: grid;
    grid-template-columns: 86px 1fr 56px;
    gap: 4px;
    align-items: center;
  }

  .grid :global(.cells) {
    display: grid;
    grid-template-columns: repeat(32, minmax(0, 1fr));
  }

  .grid :global(.name) {
    font-size: 11px;
    line-height: 1;
    text-align: right;
  }

  .ruler {
    font-size: 8.5px;
    line-height: 14px;
    text-align: center;
  }

  .ruler .name {
    font-weight: 600;
  }

  .sky {
    position: absolute;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
</style>
