// The bit planes as a file for a paper or a slide, in the page's theme.

import { printable } from '../export/printable';
import { grouped, hex } from '../format';
import type { BitView, SwapInfo } from '../generated/protocol';
import { legendOf } from './legend';
import { figureOf, neutrals, STROKE_PX, type Look } from './look';
import { BITS, lookOf, rulerOf, type Colouring } from './rows';

export interface Picture {
  bits: BitView;
  step: number;
  /** The step that the reader knows as step 0. */
  from: number;
  swap: SwapInfo | undefined;
  colouring: Colouring;
}

type Attributes = Record<string, string | number | undefined>;

const [CELL, LINE, MARGIN, GAP, FONT_PX] = [22, 20, 12, 8, 12];
const SANS = 'Helvetica, Arial, sans-serif';
const MONO = 'Menlo, Consolas, "DejaVu Sans Mono", monospace';
/** Enough for print at a page's width. */
const PNG_SCALE = 3;

function add(parent: Element, tag: string, attributes: Attributes): Element {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, `${value}`);
  }
  return element;
}

/** `y` is the text's middle. It is lowered by hand, as not every reader of SVG knows baselines. */
function write(parent: Element, text: string, x: number, y: number, style: Attributes = {}): void {
  const drop = Number(style['font-size'] ?? FONT_PX) * 0.35;
  add(parent, 'text', { x, y: (y + drop).toFixed(1), ...style }).textContent = printable(text);
}

function widthOf(text: string, family: string): number {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  if (!context) return text.length * FONT_PX;
  context.font = `${FONT_PX}px ${family}`;
  return Math.ceil(context.measureText(text).width);
}

function addBit(parent: Element, look: Look, x: number, y: number, side: number): void {
  const { shapes, label } = figureOf(look, side, side);
  const opacity = look.opacity === 1 ? undefined : look.opacity;
  const bit = add(parent, 'g', { transform: `translate(${x} ${y})`, opacity });
  for (const { outline, fill, stroke } of shapes) add(bit, 'path', { d: outline, fill, stroke });
  if (!label) return;
  const style = { fill: label.fill, 'font-size': label.size, 'font-weight': 'bold' };
  write(bit, label.text, side / 2, side / 2, { ...style, 'text-anchor': 'middle' });
}

/** Gives the `y` below them. */
function addRows(svg: Element, { bits, step, swap, colouring }: Picture, left: number): number {
  const { quiet } = neutrals();
  const pending = swap !== undefined && step < swap.end_step;
  let y = MARGIN;
  for (const [index, row] of bits.rows.entries()) {
    const ruler = rulerOf(row, bits.rows[index - 1]);
    if (ruler) {
      const marks = add(svg, 'g', { fill: quiet, 'text-anchor': 'middle' });
      write(marks, ruler.name, left - GAP, y + LINE / 2, { 'text-anchor': 'end' });
      for (const [place, mark] of ruler.marks.entries()) {
        if (mark)
          write(marks, mark, left + (place + 0.5) * CELL, y + LINE / 2, { 'font-size': 10 });
      }
      y += LINE;
    }
    const line = add(svg, 'g', { class: 'row' });
    const mono = { 'font-family': MONO, fill: row.live ? undefined : quiet };
    write(line, row.name, left - GAP, y + CELL / 2, { ...mono, 'text-anchor': 'end' });
    for (const [place, bit] of BITS.entries()) {
      const look = lookOf(row, bit, colouring, pending && row.swap_mask !== 0);
      addBit(line, look, left + place * CELL, y, CELL);
    }
    write(line, hex(row.value), left + 32 * CELL + GAP, y + CELL / 2, mono);
    y += CELL;
  }
  return y;
}

function captionOf({ step, from, swap }: Picture): string {
  const caption = `Simulated, after step ${grouped(step - from)}.`;
  if (!swap) return caption;
  const { a, b, mask, shift } = swap;
  return `${caption} Outlined: the SWAPMOVE of ${a} and ${b}, mask 0x${hex(mask)}, shift ${shift}.`;
}

/** Gives the `y` below it. */
function addLegend(svg: Element, picture: Picture, top: number, right: number): number {
  const legend = add(svg, 'g', { fill: neutrals().quiet });
  const lines = legendOf(picture.bits, picture.colouring).filter((line) => line.length > 0);
  const sample = 16;
  let y = top;
  for (const entries of [...lines, [{ text: captionOf(picture), look: undefined }]]) {
    let x = MARGIN;
    for (const { look, text } of entries) {
      const indent = look ? sample + 3 : 0;
      const width = indent + widthOf(text, SANS);
      if (x > MARGIN && x + width > right) [x, y] = [MARGIN, y + LINE];
      if (look) addBit(legend, look, x, y + (LINE - sample) / 2, sample);
      write(legend, text, x + indent, y + LINE / 2);
      x += width + 2 * GAP;
    }
    y += LINE;
  }
  return y;
}

export function toSvg(picture: Picture): Blob {
  const names = ['Registers', ...picture.bits.rows.map(({ name }) => name)];
  const left = MARGIN + Math.max(...names.map((name) => widthOf(name, MONO))) + GAP;
  const width = left + 32 * CELL + GAP + widthOf(hex(0), MONO) + MARGIN;

  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  add(svg, 'title', {}).textContent = 'Bit planes';
  add(svg, 'rect', { width: '100%', height: '100%', fill: neutrals().panel });
  const style = { 'font-family': SANS, 'font-size': FONT_PX, 'stroke-width': STROKE_PX };
  const all = add(svg, 'g', { ...style, fill: neutrals().text });
  const height = addLegend(all, picture, addRows(all, picture, left) + GAP, width - MARGIN) + GAP;
  svg.setAttribute('width', `${width}`);
  svg.setAttribute('height', `${height}`);
  svg.setAttribute('viewBox', `0 0 ${width} ${height}`);
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
}

export async function toPng(picture: Picture): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(toSvg(picture));
  try {
    await image.decode();
    const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
    canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob();
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
