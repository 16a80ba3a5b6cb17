// Brings what has changed on disk into the workspace.

import { Client } from '../../core/client.svelte';
import type { Simulator } from '../../core/simulator';
import { importFiles, sameContent } from '../../program/import';
import { INCLUDED } from '../../program/target';
import { workspace } from '../../workspace/store.svelte';
import type { Picked } from '../platform';
import { includesOf, picked, type DiskFile } from './disk';
import {
  copyOf,
  dismissed,
  inTurn,
  isEdited,
  takeFromDisk,
  watch,
  watches,
  type Watch,
} from './watched.svelte';
import { nativeWorker } from './workers';

const clerk: Simulator = new Client(nativeWorker('simulator'));

async function reload(watched: Watch, file: Picked): Promise<void> {
  const { result, error } = await importFiles([file], clerk);
  const [now, copy] = [result?.[0]?.[1].content, copyOf(watched.name)?.content];
  watched.problem = error?.message;
  if (!now || !copy || !watches.includes(watched)) return;
  if (watched.onDisk && sameContent(now, watched.onDisk)) return;
  // After a restart, nothing says which of two texts is the edit.
  const mayBeEdited = 'text' in copy && (!watched.onDisk || isEdited(watched));
  watched.onDisk = now;
  watched.inConflict = mayBeEdited && !sameContent(copy, now);
  if (!watched.inConflict && !sameContent(copy, now)) takeFromDisk(watched);
}

/** Gives the watch of another file that has its name and differs from it. */
async function bring(file: Picked): Promise<Watch | undefined> {
  const known = watches.find(({ name }) => name === file.name);
  if (known?.path === file.path || (!known && dismissed.includes(file.path ?? ''))) return;
  const loaded = (await importFiles([file], clerk)).result?.[0]?.[1];
  if (!loaded) return;
  if (known) return known.onDisk && !sameContent(known.onDisk, loaded.content) ? known : undefined;
  if (copyOf(file.name)) return void watch(file, { name: file.name });
  const { own } = workspace.program;
  own.files.push(loaded);
  if (!INCLUDED.test(file.name)) own.unlinked.push(file.name);
  watch(file, loaded);
}

/** An include may be named, or be made, at any time. */
export function seekIncludes(): void {
  inTurn(async () => {
    const rivals = new Map<Watch | undefined, string | undefined>();
    // Includes are named from the folder of the file that was opened, and only that has no folder.
    const opened = watches.filter(
      (it) => it.onDisk && 'text' in it.onDisk && !it.name.includes('/'),
    );
    for (const source of opened) {
      for (const file of await includesOf(source.path)) {
        if (watches.includes(source)) rivals.set(await bring(file), file.path);
      }
    }
    for (const watched of watches) watched.rival = rivals.get(watched);
  });
}

export function onChanged(file: DiskFile): void {
  inTurn(async () => {
    for (const watched of watches.filter(({ path }) => path === file.path)) {
      await reload(watched, picked({ ...file, name: watched.name }));
    }
  });
  seekIncludes();
}
