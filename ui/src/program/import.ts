// Reads the files that the user has picked, as the workspace keeps them.

import type { Answer } from '../core/client.svelte';
import type { Simulator } from '../core/simulator';
import { grouped } from '../format';
import type { FileContent, UserFile } from '../generated/protocol';
import type { Picked } from '../platform/platform';

/** Object files are stored as hex, and a browser keeps about five million characters. */
const MAX_MEGABYTES = 2;
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function sameContent(a: FileContent, b: FileContent): boolean {
  return 'text' in a ? 'text' in b && a.text === b.text : 'hex' in b && a.hex === b.hex;
}

async function importFile(file: Picked, simulator: Simulator): Promise<Answer<UserFile>> {
  let bytes: Uint8Array;
  try {
    bytes = new Uint8Array(await file.arrayBuffer());
  } catch (why) {
    // Only the desktop app says why.
    if (typeof why === 'string') return { error: { message: why } };
    return { error: { message: `cannot read ${file.name}`, hint: 'drop files, and not a folder' } };
  }
  const hex = Array.from(bytes, (byte) => HEX[byte]).join('');
  return simulator.ask({ type: 'import', name: file.name, hex });
}

/** All of them, or none. */
export async function importFiles(
  picked: Picked[],
  simulator: Simulator,
): Promise<Answer<[Picked, UserFile][]>> {
  const size = picked.reduce((sum, file) => sum + file.size, 0);
  if (size > MAX_MEGABYTES << 20) {
    const message = `that is ${grouped(size)} bytes, and the page takes ${MAX_MEGABYTES} MB at a time`;
    return { error: { message, hint: 'strip its debugging information, or use the command line' } };
  }
  const imported: [Picked, UserFile][] = [];
  for (const file of picked) {
    const { result, error } = await importFile(file, simulator);
    if (error) return { error };
    imported.push([file, result]);
  }
  return { result: imported };
}
