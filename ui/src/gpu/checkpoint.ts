// The desktop app's last search, kept so that closing the window loses little of it.

import { platform } from '#platform';

const KEY = 'slicescope.checkpoint';

export function keptCheckpoint(): string | null {
  return platform.desktop ? localStorage.getItem(KEY) : null;
}

export function keepCheckpoint(checkpoint: string): void {
  try {
    if (platform.desktop) localStorage.setItem(KEY, checkpoint);
  } catch {
    // The workspace's notice says that storage is full, and the search need not stop for it.
  }
}
