<script lang="ts">
  import { hex } from '../format';
  import type { BitRow, Opened, View } from '../generated/protocol';
  import type { Debugger } from '../lesson/debugger.svelte';
  import Bit from './Bit.svelte';
  import BitPath from './BitPath.svelte';
  import { cellOf } from './geometry';
  import Legend from './Legend.svelte';
  import { reuseUnchanged } from './reuse';
  import SwapCard from './SwapCard.svelte';
  import { travel } from './travel';

  const { debug, opened, view }: { debug: Debugger; opened: Opened; view: View } = $props();

  /** As they stand on the page, the highest on the left. */
  const BITS = Array.from({ length: 32 }, (_, index) => 31 - index);

  /** What each arrow adds to the row and to the bit number. */
  const ARROWS: Record<string, [number, number]> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, 1],
    ArrowRight: [0, -1],
  };

  let colouring: 'origin' | 'value' = $state('origin');
  let grid: HTMLElement | undefined = $state();

  const swap = $derived(view.swap === null ? undefined : opened.swaps[view.swap]);
  const reuse = reuseUnchanged<BitRow>();
  const rows = $derived(reuse(view.rows));
  const arriving = $derived(new Set(view.moves.map(({ to }) => to.row)));
  const pending = $derived(swap !== undefined && view.step < swap.end_step);

  $effect(() => {
    const moves = view.moves;
    const animations = grid && debug.animated ? travel(grid, moves) : [];
    // While playing, one step's bits are still on their way when the next sets off.
    return () => debug.playing || animations.forEach((animation) => animation.cancel());
  });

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
      bind:this={grid}
      onpointerover={({ target }) => {
        const cell = cellOf(target);
        if (cell) debug.inspect(cell);
      }}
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
        <div
          class={['row', { stale: !row.live, arriving: arriving.has(index) }]}
          data-name={row.name}
        >
          <span class="name mono">{row.name}</span>
          <div class={['cells', { swapping: row.swap_mask !== 0, pending }]} data-row={index}>
            {#each BITS as bit (bit)}
              <Bit
                cell={row.cells[bit] ?? { kind: 'constant' }}
                value={colouring === 'value' ? (row.value >>> bit) & 1 : undefined}
                traded={((row.swap_mask >>> bit) & 1) === 1}
                {bit}
              />
            {/each}
          </div>
          <span class={['value', 'mono', { changed: row.changed }]}>{hex(row.value)}</span>
        </div>
      {/each}
      {#if grid && debug.inspected}
        <BitPath {grid} cell={debug.inspected.cell} path={debug.inspected.story.path} />
      {/if}
      <SwapCard {swap} step={view.step} />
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
    height: 100%;
  }

  .grid :global(.row) {
    display: grid;
    grid-template-columns: 86px 1fr 56px;
    gap: 4px;
    align-items: center;
  }

  .row:not(.ruler) {
    flex: 1 0 15px;
    max-height: 27px;
    /* A change in one row lays out and paints that row alone. */
    contain: size layout style;
  }

  .arriving {
    z-index: 1;
  }

  .grid :global(.cells) {
    display: grid;
    grid-template-columns: repeat(32, minmax(0, 1fr));
    gap: 1.5px;
    height: 100%;
    padding: 0.75px 0;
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

  .value {
    font-size: 11px;
    line-height: 1.2;
  }

  .changed {
    background: var(--changed);
    font-weight: 700;
  }

  .stale .name,
  .stale .value {
    color: var(--quiet);
  }

  .stale .cells {
    opacity: 0.14;
  }

  .swapping :global(.traded) {
    outline: 1.5px solid var(--swap);
  }

  .swapping.pending :global(.bit:not(.traded)) {
    opacity: 0.4;
  }

  .row:has(.swapping) .name {
    color: var(--swap);
    font-weight: 700;
  }
</style>
