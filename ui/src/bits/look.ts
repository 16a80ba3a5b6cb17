// How one bit looks. Bits are drawn on canvases, since a frame is too short to lay out and paint
// some 600 elements on a slow machine.

import { MediaQuery } from 'svelte/reactivity';
import type { Cell } from '../generated/protocol';

export interface Look {
  /** The bit's origin, or its value if that is what to show. */
  cell: Cell | 0 | 1;
  /** Under the mask of a SWAPMOVE. */
  traded?: boolean;
  opacity?: number;
  /** Without its number. */
  plain?: boolean;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const dark = new MediaQuery('prefers-color-scheme: dark');
const [BLACK, WHITE] = ['#14171c', '#ffffff'];

/**
 * Hues after Okabe and Ito's colour-blind-safe set, light and dark in turn. Each group also has
 * its own round corners, clockwise from the top left, so that none is told by colour alone.
 */
function groupLook(group: number): { fill: string; ink: string; round: number[] } {
  const looks = [
    { fill: '#f2b134', ink: BLACK, round: [0, 0, 0, 0] },
    { fill: '#0b5fa5', ink: WHITE, round: [1, 1, 1, 1] },
    { fill: '#f3e85c', ink: BLACK, round: [1, 1, 0, 0] },
    { fill: '#b84300', ink: WHITE, round: [0, 0, 1, 1] },
    { fill: '#9fd6f7', ink: BLACK, round: [1, 0, 1, 0] },
  ];
  const [fill, ink] = dark.current ? ['#f2f4f7', BLACK] : ['#12332c', WHITE];
  return looks[group] ?? { fill, ink, round: [0, 1, 0, 1] };
}

function neutrals(): Record<'constant' | 'computed' | 'text' | 'swap', string> {
  return dark.current
    ? { constant: '#272d37', computed: '#5c6677', text: '#e6e9ef', swap: '#ff7ac0' }
    : { constant: '#eef0f4', computed: '#b4bbc7', text: '#1a1f29', swap: '#c90f73' };
}

/** The fill, the colour and share of a lower right corner if it has one, and the label. */
function paintOf(cell: Look['cell']): {
  fill: string;
  corner?: [string, number];
  label?: [string, string];
} {
  const { constant, computed, text } = neutrals();
  if (cell === 0) return { fill: constant, label: ['0', text] };
  if (cell === 1) return { fill: text, label: ['1', constant] };
  switch (cell.kind) {
    case 'input': {
      const { fill, ink } = groupLook(cell.group);
      return {
        fill,
        corner: cell.keyed ? [computed, 0.6] : undefined,
        label: [`${cell.index}`, ink],
      };
    }
    case 'pair':
      return { fill: groupLook(cell.groups[0]).fill, corner: [groupLook(cell.groups[1]).fill, 1] };
    case 'constant':
      return { fill: constant };
    case 'key':
      return { fill: constant, label: ['k', text] };
    case 'computed':
      return { fill: computed };
    case 'mixed':
      return { fill: computed, label: ['?', text] };
  }
}

export function drawBit(context: CanvasRenderingContext2D, look: Look, box: Box): void {
  const { cell } = look;
  const { fill, corner, label } = paintOf(cell);
  const [x, y, width, height] = [box.x + 1, box.y + 1, box.width - 2, box.height - 2];
  const shaped = typeof cell === 'object' && cell.kind === 'input';
  const radius = Math.max(0, Math.min(width, height) / 2);
  context.globalAlpha = look.opacity ?? 1;

  context.beginPath();
  context.roundRect(
    x,
    y,
    width,
    height,
    shaped ? groupLook(cell.group).round.map((round) => round * radius) : 0,
  );
  context.fillStyle = fill;
  context.fill();
  if (look.traded) {
    context.strokeStyle = neutrals().swap;
    context.lineWidth = 1.5;
    context.stroke();
  }
  if (corner) {
    const [colour, share] = corner;
    context.beginPath();
    context.moveTo(x + width, y + height);
    context.lineTo(x + width * (1 - share), y + height);
    context.lineTo(x + width, y + height * (1 - share));
    context.fillStyle = colour;
    context.fill();
  }
  if (label && !look.plain) {
    context.fillStyle = label[1];
    context.fillText(label[0], x + width / 2, y + height / 2 + 0.5, width - 2);
  }
}

/** Clears a canvas of this size in CSS pixels, and readies it for `drawBit`. */
export function prepare(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D | null {
  const [across, down] = [
    Math.round(width * devicePixelRatio),
    Math.round(height * devicePixelRatio),
  ];
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext('2d');
  if (!context) return null;
  context.setTransform(across / width, 0, 0, down / height, 0, 0);
  context.clearRect(0, 0, width, height);
  context.font = `600 9.5px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  return context;
}
