// The page in a browser.

import type { Platform } from '../platform';
import { download } from './download';
import { acceptDrops } from './drops';
import { webWorker } from './worker';

export const platform: Platform = {
  workers: {
    lessons: webWorker(
      () => new Worker(new URL('./lessons-worker.ts', import.meta.url), { type: 'module' }),
    ),
    simulator: webWorker(
      () => new Worker(new URL('./simulator-worker.ts', import.meta.url), { type: 'module' }),
    ),
    backends: webWorker(
      () => new Worker(new URL('./backends-worker.ts', import.meta.url), { type: 'module' }),
    ),
  },
  save: download,
  confirm: (question) => Promise.resolve(confirm(question)),
  prompt: (question, initial) => Promise.resolve(prompt(question, initial) ?? undefined),
  acceptDrops,
};
