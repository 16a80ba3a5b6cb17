// Where a cell of the bit grid is on the page.

import type { CellRef } from '../generated/protocol';

export interface Point {
  x: number;
  y: number;
}

export function elementOf(grid: HTMLElement, { row, bit }: CellRef): HTMLElement | undefined {
  const cell = grid.querySelector(`[data-row="${row}"]`)?.children[31 - bit];
  return cell instanceof HTMLElement ? cell : undefined;
}

export function cellOf(target: EventTarget | null): CellRef | undefined {
  if (!(target instanceof HTMLElement)) return undefined;
  const [row, bit] = [target.parentElement?.dataset.row, target.dataset.bit];
  return row && bit ? { row: Number(row), bit: Number(bit) } : undefined;
}

/** Relative to the grid, and unaffected by an animation. */
export function centreOf(cell: HTMLElement): Point {
  const row = cell.offsetParent instanceof HTMLElement ? cell.offsetParent : cell;
  return {
    x: row.offsetLeft + cell.offsetLeft + cell.offsetWidth / 2,
    y: row.offsetTop + cell.offsetTop + cell.offsetHeight / 2,
  };
}
