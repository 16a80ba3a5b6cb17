// Keeps the user's files in step with those on disk that they came from.

import { invoke } from '@tauri-apps/api/core';
import { Client } from '../../core/client.svelte';
import type { Simulator } from '../../core/simulator';
import type { FileContent, UserFile } from '../../generated/protocol';
import { importFiles, sameContent } from '../../program/import';
import { INCLUDED } from '../../program/target';
import { workspace } from '../../workspace/store.svelte';
import type { Picked } from '../platform';
import { picked, withIncludes, type DiskFile } from './disk';
import { tellFailure } from './notice.svelte';
import { nativeWorker } from './workers';

export interface WatchedFile {
  name: string;
  path: string;
}

export interface Watch extends WatchedFile {
  /** Undefined until it has been read since the app started. */
  onDisk?: FileContent;
  /** The disk has changed, and taking that would lose an edit. */
  inConflict?: boolean;
  /** Why the disk's file cannot be taken. */
  problem?: string;
}

export const watches: Watch[] = $state([]);

const clerk: Simulator = new Client(nativeWorker('simulator'));
let queue: Promise<unknown> = Promise.resolve();

function inTurn(work: () => Promise<unknown>): void {
  queue = queue.then(work).catch(tellFailure);
}

function tellApp(): void {
  inTurn(() => invoke('watch', { files: watches.map(({ name, path }) => ({ name, path })) }));
}

function copyOf(name: string): UserFile | undefined {
  return workspace.program.own.files.find((file) => file.name === name);
}

export function isEdited({ name, onDisk }: Watch): boolean {
  const copy = copyOf(name);
  return !!copy && !!onDisk && !sameContent(copy.content, onDisk);
}

/** Forgets those that were removed or renamed. */
export function prune(): void {
  const kept = watches.filter(({ name }) => copyOf(name));
  if (kept.length === watches.length) return;
  watches.splice(0, Infinity, ...kept);
  tellApp();
}

export function resume(earlier: Promise<WatchedFile[]>): void {
  inTurn(async () => watches.push(...(await earlier)));
}

export function watch({ path }: Picked, { name, content }: UserFile): void {
  if (path === undefined) return;
  const others = watches.filter((other) => other.name !== name);
  watches.splice(0, Infinity, ...others, { name, path, onDisk: content });
  tellApp();
}

export function takeFromDisk(watch: Watch): void {
  const copy = copyOf(watch.name);
  if (copy && watch.onDisk) copy.content = $state.snapshot(watch.onDisk);
  watch.inConflict = false;
}

async function addNewIncludes(file: Picked): Promise<void> {
  const fresh = (await withIncludes([file])).filter(({ name }) => !copyOf(name));
  const { result = [] } = await importFiles(fresh, clerk);
  for (const [from, loaded] of result) {
    workspace.program.own.files.push(loaded);
    if (!INCLUDED.test(loaded.name)) workspace.program.own.unlinked.push(loaded.name);
    watch(from, loaded);
  }
}

async function reload(watch: Watch, file: Picked): Promise<void> {
  const { result, error } = await importFiles([file], clerk);
  const now = result?.[0]?.[1].content;
  watch.problem = error?.message;
  if (!now || (watch.onDisk && sameContent(now, watch.onDisk))) return;
  // An included file's own includes are named from the folder of the file that was opened.
  if ('text' in now && !watch.name.includes('/')) await addNewIncludes(file);
  const copy = copyOf(watch.name)?.content;
  if (!copy) return;
  // After a restart, nothing says which of two texts is the edit.
  const mayBeEdited = 'text' in copy && (!watch.onDisk || isEdited(watch));
  watch.onDisk = now;
  watch.inConflict = mayBeEdited && !sameContent(copy, now);
  if (!watch.inConflict && !sameContent(copy, now)) takeFromDisk(watch);
}

export function onChanged(file: DiskFile): void {
  inTurn(async () => {
    for (const watch of watches.filter(({ path }) => path === file.path)) {
      await reload(watch, picked({ ...file, name: watch.name }));
    }
  });
}
