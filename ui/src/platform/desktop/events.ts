// What the app tells the page without being asked: drops, and changes on disk.

import { Channel, invoke } from '@tauri-apps/api/core';
import { workspace } from '../../workspace/store.svelte';
import type { DropTarget, Picked } from '../platform';
import { picked, type DiskFile } from './disk';
import { tellFailure } from './notice.svelte';
import { onChanged } from './reload';
import { resume, type WatchedFile } from './watched.svelte';

type Event =
  | { type: 'drag'; over: boolean }
  | { type: 'drop'; files: DiskFile[] }
  | { type: 'refused'; message: string }
  | { type: 'changed'; file: DiskFile };

let target: DropTarget | undefined;
/** Dropped on an area that takes no files, and on their way to Debug. */
let unclaimed: Picked[] | undefined;

export function acceptDrops(taker: DropTarget): () => void {
  const files = unclaimed;
  [target, unclaimed] = [taker, undefined];
  if (files) queueMicrotask(() => taker.ondrop(files));
  return () => {
    if (target === taker) target = undefined;
  };
}

function handle(event: Event): void {
  if (event.type === 'changed') return onChanged(event.file);
  target?.onhover(event.type === 'drag' && event.over);
  if (event.type === 'refused') tellFailure(event.message);
  if (event.type !== 'drop' || event.files.length === 0) return;
  const files = event.files.map(picked);
  if (target) target.ondrop(files);
  else [unclaimed, workspace.area] = [files, 'debug'];
}

export function listen(): void {
  resume(invoke<WatchedFile[]>('listen', { events: new Channel(handle) }));
}
