// Shows bits travelling from where they were to where they are.

import type { BitMove } from '../generated/protocol';
import { centreOf, elementOf } from './geometry';

const DURATION_MS = 650;

/** How far a bit swings to its right, so that two that trade places pass each other. */
const SWING_PX = 7;

export function travel(grid: HTMLElement, moves: BitMove[]): Animation[] {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return [];
  // Every position is read before any animation starts, so that layout runs once.
  const flights = moves.flatMap((move) => {
    const [from, to] = [elementOf(grid, move.from), elementOf(grid, move.to)];
    if (!from || !to) return [];
    const [start, end] = [centreOf(from), centreOf(to)];
    return [{ cell: to, x: start.x - end.x, y: start.y - end.y }];
  });
  return flights.map(({ cell, x, y }) => {
    const swing = SWING_PX / Math.hypot(x, y);
    const midway = `translate(${x / 2 - y * swing}px, ${y / 2 + x * swing}px) scale(1.2)`;
    return cell.animate(
      { transform: [`translate(${x}px, ${y}px)`, midway, 'none'] },
      { duration: DURATION_MS, easing: 'ease-in-out' },
    );
  });
}
