<script lang="ts">
  import type { CellRef, PathStop } from '../generated/protocol';
  import { measure } from './rows';

  const { grid, cell, path }: { grid: HTMLElement; cell: CellRef; path: PathStop[] } = $props();

  function pointsOf(cells: (CellRef | null)[]): { x: number; y: number }[] {
    const boxes = cells.filter((at) => at !== null).map(measure(grid));
    return boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
  }

  const stops = $derived(pointsOf(path.map((stop) => stop.cell)));
  const line = $derived(stops.map(({ x, y }) => `${x},${y}`).join(' '));
</script>

<svg aria-hidden="true" data-testid="path">
  <polyline class="halo" points={line} />
  <polyline points={line} />
  {#each stops.slice(0, -1) as { x, y }, index (index)}
    <circle class="stop" cx={x} cy={y} r="4" />
  {/each}
  {#each pointsOf([cell]) as { x, y }, index (index)}
    <circle class="halo" cx={x} cy={y} r="11" />
    <circle cx={x} cy={y} r="11" />
  {/each}
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: visible;
    pointer-events: none;
    fill: none;
    stroke: var(--text);
    stroke-linejoin: round;
    stroke-width: 2;
  }

  .halo {
    stroke: var(--panel);
    stroke-width: 5;
  }

  .stop {
    fill: var(--text);
    stroke: var(--panel);
  }
</style>
