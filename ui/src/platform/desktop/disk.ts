// Files on disk. The app lets the page have only those that the user has chosen.

import { invoke } from '@tauri-apps/api/core';
import { safeFileName } from '../../format';
import type { Picked, Purpose } from '../platform';
import { notice, tellFailure } from './notice.svelte';

export interface DiskFile {
  name: string;
  path: string;
  size: number;
}

export function picked(file: DiskFile): Picked {
  return { ...file, arrayBuffer: () => invoke('read_file', { path: file.path }) };
}

export async function chooseFiles(purpose: Purpose): Promise<Picked[]> {
  const files = await invoke<DiskFile[]>('choose_files', { purpose }).catch(tellFailure);
  return (files ?? []).map(picked);
}

export async function chooseOutput(name: string): Promise<string | undefined> {
  return (await invoke<DiskFile | null>('choose_output', { name }).catch(tellFailure))?.path;
}

export async function includesOf(path: string | undefined): Promise<Picked[]> {
  const found = await invoke<DiskFile[]>('included_files', { path }).catch(tellFailure);
  return (found ?? []).map((file) => ({ ...picked(file), isIncluded: true }));
}

export async function withIncludes(files: Picked[]): Promise<Picked[]> {
  const all = [...files];
  for (const { path } of files) {
    all.push(
      ...(await includesOf(path)).filter((file) => !all.some(({ name }) => name === file.name)),
    );
  }
  return all;
}

export async function save(name: string, contents: Blob | string): Promise<void> {
  const path = await chooseOutput(safeFileName(name));
  if (path === undefined) return;
  try {
    await invoke('write_file', await new Blob([path, '\0', contents]).arrayBuffer());
    Object.assign(notice, { saved: path, failure: undefined });
  } catch (why) {
    tellFailure(why);
  }
}
