// What the user has chosen to run.

import type { Target } from './generated/protocol';

export interface Settings {
  program: string;
  core: string;
  key: string;
  plaintext: string;
}

/** The lesson, on the test vector of SPEEDY's designers. */
export const FIRST_SETTINGS: Settings = {
  program: 'speedy-7-192/swapmove',
  core: 'cortex-m3',
  key: '764c4f6254e1bff208e95862428faed01584f4207a7e8477',
  plaintext: 'a13a632451070e4382a27f26a40682f3fe9ff68028d24fdb',
};

export function targetOf({ program, core, key, plaintext }: Settings): Target {
  return { program: { catalog: { name: program, key, input: plaintext } }, core };
}
