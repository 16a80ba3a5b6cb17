// Which of the user's files follow one on disk.

import { invoke } from '@tauri-apps/api/core';
import type { FileContent, UserFile } from '../../generated/protocol';
import { sameContent } from '../../program/import';
import { workspace } from '../../workspace/store.svelte';
import type { Picked } from '../platform';
import { tellFailure } from './notice.svelte';

export interface WatchedFile {
  name: string;
  path: string;
}

export interface Watch extends WatchedFile {
  /** Undefined until it has been read since the app started. */
  onDisk?: FileContent;
  /** The workspace's copy when last seen, which tells it from a link's file of the same name. */
  held?: FileContent;
  /** The disk has changed, and taking that would lose an edit. */
  inConflict?: boolean;
  /** Why the disk's file cannot be taken. */
  problem?: string;
  /** The path of another file, which a source includes by this one's name. */
  rival?: string;
}

export const watches: Watch[] = $state([]);
/** The paths that the user has let go of. They are not brought back as includes. */
export const dismissed: string[] = [];
/** Their files were set aside for a link, and may be brought back. */
let parked: Watch[] = [];
let queue: Promise<unknown> = Promise.resolve();

export function inTurn(work: () => Promise<unknown>): void {
  queue = queue.then(work).catch(tellFailure);
}

/** The app then reports each as changed, so nothing that happened meanwhile is missed. */
function setWatches(list: Watch[]): void {
  watches.splice(0, Infinity, ...list);
  inTurn(() => invoke('watch', { files: watches.map(({ name, path }) => ({ name, path })) }));
}

export function copyOf(name: string): UserFile | undefined {
  return workspace.program.own.files.find((file) => file.name === name);
}

export function isEdited({ name, onDisk }: Watch): boolean {
  const copy = copyOf(name);
  return !!copy && !!onDisk && !sameContent(copy.content, onDisk);
}

export function resume(earlier: Promise<WatchedFile[]>): void {
  inTurn(async () => watches.push(...(await earlier)));
}

/** Without `content`, the file on disk has yet to be read. */
export function watch(
  { path }: Picked,
  { name, content }: Partial<UserFile> & { name: string },
): void {
  if (path === undefined) return;
  setWatches([...watches.filter((other) => other.name !== name), { name, path, onDisk: content }]);
}

export function unwatch(...ended: Watch[]): void {
  dismissed.push(...ended.map(({ path }) => path));
  setWatches(watches.filter((watch) => !ended.includes(watch)));
}

/** Call it when the workspace has changed. `wasReplaced` is for a link, or work brought back. */
export function followWorkspace(wasReplaced: boolean): void {
  if (wasReplaced) {
    const isBack = ({ name, held }: Watch): boolean => {
      const copy = copyOf(name);
      return !!copy && !!held && sameContent(copy.content, held);
    };
    const all = [...watches, ...parked];
    const back = all.filter((it) => it === all.find((to) => to.name === it.name && isBack(to)));
    parked = all.filter((it) => !back.includes(it));
    setWatches(back);
  }
  const gone = watches.filter(({ name }) => !copyOf(name));
  if (gone.length > 0) unwatch(...gone);
  for (const watch of watches) watch.held = $state.snapshot(copyOf(watch.name)?.content);
}

export function takeFromDisk(watch: Watch): void {
  const copy = copyOf(watch.name);
  if (copy && watch.onDisk) copy.content = $state.snapshot(watch.onDisk);
  watch.inConflict = false;
}
