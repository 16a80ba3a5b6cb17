// What Gpu keeps over a reload and puts into a link. A file's key and IV are never among it.

import { choice, count, group, text } from '../workspace/fields';

export const gpuSchema = group({
  task: choice('search', 'sweep', 'file'),
  /** One that has no device means the next: CUDA, then wgpu, then the CPU. */
  backend: choice('wgpu', 'cpu', 'cuda'),
  adapter: count(),
  search: group({
    cipher: text('present-80'),
    source: choice('example', 'own'),
    example: group({ bits: count(28), seed: count() }),
    own: group({ plaintext: text(), ciphertext: text(), key: text(), mask: text() }),
  }),
  sweep: group({ cipher: text('present-80') }),
  file: group({
    cipher: text('gift-128'),
    mode: choice('ctr', 'ecb'),
    direction: choice('encrypt', 'decrypt'),
  }),
});
