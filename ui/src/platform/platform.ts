// What differs between a browser and the desktop app. The build decides which one `#platform` is.

import type { Component } from 'svelte';
import type { Answer, StartWorker } from '../core/client.svelte';
import type { CryptResult, CryptSpec, UserFile } from '../generated/protocol';

/** A file that the user has chosen or dropped. A browser's `File` is one. */
export interface Picked {
  name: string;
  size: number;
  arrayBuffer(): Promise<ArrayBuffer>;
  /** Only the desktop app knows it. */
  path?: string;
  /** It came along because another file includes it. */
  isIncluded?: boolean;
}

export type Purpose = 'program' | 'data' | 'checkpoint';

export interface DropTarget {
  onhover(isOver: boolean): void;
  ondrop(files: Picked[]): void;
}

export interface Platform {
  workers: Record<'lessons' | 'simulator' | 'backends', StartWorker>;
  /** Hands the user a file. */
  save(name: string, contents: Blob | string): void;
  confirm(question: string): Promise<boolean>;
  prompt(question: string, initial: string): Promise<string | undefined>;
  /** Takes the files that are dropped anywhere, until the function that it gives is called. */
  acceptDrops(target: DropTarget): () => void;
  desktop?: Desktop;
}

/** What a browser cannot do. */
export interface Desktop {
  /** Its notices and questions. It is shown once, above the area. */
  Shell: Component;
  /** None if the user cancels. */
  chooseFiles(purpose: Purpose): Promise<Picked[]>;
  /** A path that may be written once. */
  chooseOutput(name: string): Promise<string | undefined>;
  withIncludes(files: Picked[]): Promise<Picked[]>;
  /** From now on `loaded`, which is one of the user's files, follows the one that it came from. */
  watch(from: Picked, loaded: UserFile): void;
  cryptFile(
    job: { spec: CryptSpec; input: Picked; output: string },
    onprogress: (soFar: CryptResult) => void,
    cancel: AbortSignal,
  ): Promise<Answer<CryptResult>>;
}
