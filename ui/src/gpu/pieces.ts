// Takes a file through the worker a piece at a time.

import type { Bytes } from '../core/client.svelte';
import type { CryptResult, CryptSpec } from '../generated/protocol';
import type { Ask } from './backends.svelte';

function failing(what: string): (error: unknown) => never {
  return (cause) => {
    throw new Error(what, { cause });
  };
}

/** The output goes into blobs as it comes, and the browser keeps those outside the tab's memory. */
export async function cryptFile(
  ask: Ask,
  file: File,
  spec: CryptSpec,
  onprogress: (soFar: CryptResult) => void,
): Promise<Blob> {
  const unreadable = failing(
    `${file.name} cannot be read: it is a folder, or has changed or moved`,
  );
  const { result: pieceBytes } = await ask({ type: 'crypt', spec, bytes: file.size });
  const parts: Blob[] = [];
  for (let start = 0; start === 0 || start < file.size; start += pieceBytes) {
    const piece = file.size > pieceBytes ? file.slice(start, start + pieceBytes) : file;
    const input = new Uint8Array(await piece.arrayBuffer().catch(unreadable));
    const { result, bytes } = await ask({ type: 'piece' }, input);
    const part = new Blob([bytes as Bytes]);
    // Reading waits until the browser has taken the blob over, and fails if it had no room.
    await part.slice(-1).arrayBuffer().catch(failing('the browser has no room for the output'));
    parts.push(part);
    onprogress(result);
  }
  return new Blob(parts, { type: 'application/octet-stream' });
}
