// The page in the desktop app's window.

import type { Platform } from '../platform';
import { chooseFiles, chooseOutput, save, withIncludes } from './disk';
import { acceptDrops } from './events';
import { confirm, prompt } from './questions.svelte';
import Shell from './Shell.svelte';
import { watch } from './watched.svelte';
import { cryptFile, nativeWorker } from './workers';

const simulator = nativeWorker('simulator');

export const platform: Platform = {
  workers: { lessons: simulator, simulator, backends: nativeWorker('backends') },
  save: (name, contents) => void save(name, contents),
  confirm,
  prompt,
  acceptDrops,
  desktop: { Shell, chooseFiles, chooseOutput, withIncludes, watch, cryptFile },
};
