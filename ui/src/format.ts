// Numbers as the page writes them.

/** A 32-bit word as eight hex digits. */
export function hex(word: number): string {
  return word.toString(16).padStart(8, '0');
}

const THOUSANDS = new Intl.NumberFormat('en-US');

/** With commas between thousands. */
export function grouped(count: number): string {
  return THOUSANDS.format(count);
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A name to save under, which any system takes and which names no folder. */
export function safeFileName(name: string): string {
  return name.replace(/[^\p{L}\p{N}.+_-]+/gu, '-');
}
