// Hands the user a file.

import { safeFileName } from '../../format';

/** Long enough for the browser to have begun reading it. */
const KEEP_MS = 60_000;

export function download(name: string, contents: Blob | string): void {
  const blob = typeof contents === 'string' ? new Blob([contents]) : contents;
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = safeFileName(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
