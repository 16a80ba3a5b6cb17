// What Debug keeps over a reload and puts into a link.

import * as v from 'valibot';
import { choice, count, flag, group, list, natural, text } from '../workspace/fields';

export const debugSchema = group({
  step: count(),
  /** It is the key set-up that is debugged. */
  inSetup: flag(),
  /** Where there is no Unicorn, both mean the portable one. */
  engine: choice('portable', 'unicorn'),
  /** A witness's inputs, each as `NAME=HEX`. They last until the program changes. */
  secrets: list(v.string()),
  breakpoints: list(v.object({ file: v.string(), line: natural })),
  /** The file that the user turned to, if the run has not moved from that step. */
  reading: v.optional(v.object({ file: v.string(), step: natural })),
  /** The editor follows execution into the bodies of macros. */
  intoMacros: flag(),
  panel: choice('machine', 'bits', 'profile', 'result'),
  profileBy: choice('function', 'reason'),
  colouring: choice('origin', 'value'),
  /** These three are as the protocol's `Watch` takes them. */
  memory: text(),
  bits: text(),
  anchor: v.optional(natural),
});

export type DebugState = v.InferOutput<typeof debugSchema>;
