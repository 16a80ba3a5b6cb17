// The one live workspace. An area binds to its own part, and storage and links follow.

import type { Problem } from '../core/client.svelte';
import { ownRunOf, type Program } from '../program/saved';
import { freshWorkspace, type Workspace } from './format';
import { readLink, usesProgram } from './link';
import { Storage, type SetAside } from './storage';

const NOT_STORED: Problem = {
  message: 'your work cannot be stored, so a reload or a restart would lose it',
  hint: 'the storage is full or forbidden; remove large files, or keep a share link',
};

class Store {
  /** Counts the times that the workspace was replaced from outside. The area then starts afresh. */
  epoch: number = $state(0);
  /** Work that a link or another tab would have overwritten. */
  setAside: SetAside[] = $state.raw([]);
  linkProblem: Problem | undefined = $state.raw();
  storageProblem: Problem | undefined = $state.raw();

  readonly #storage = new Storage();
  readonly workspace: Workspace = $state(
    this.#stored((storage) => storage.load()) ?? freshWorkspace(),
  );

  /** Undefined if storage fails. */
  #stored<T>(work: (storage: Storage) => T): T | undefined {
    try {
      const result = work(this.#storage);
      this.setAside = this.#storage.list();
      return result;
    } catch {
      this.storageProblem = NOT_STORED;
      return undefined;
    }
  }

  save(): void {
    this.storageProblem = undefined;
    this.#stored((storage) => storage.save(this.workspace));
  }

  /** False, with nothing changed, if the work that is there could not be kept. */
  #replaceProgram(program: Program): boolean {
    const old = $state.snapshot(this.workspace.program);
    const hasWork = old.edits.length + old.own.files.length > 0;
    const kept = !hasWork || this.#stored((storage) => (storage.setAside(old, program), true));
    if (kept) this.workspace.program = program;
    return kept ?? false;
  }

  async openLink(fragment: string): Promise<void> {
    this.linkProblem = undefined;
    try {
      const linked = await readLink(fragment);
      const { area, program } = linked;
      // The link says nothing of the kind of program that it does not show.
      const mine = $state.snapshot(this.workspace.program);
      const { own, catalog, edits } = mine;
      const unshown = program.kind === 'own' ? { catalog, edits } : { own, ownRun: ownRunOf(mine) };
      const merged = { ...program, ...unshown };
      if (usesProgram(linked) && !this.#replaceProgram(merged)) {
        throw new Error('would replace edits that the browser has no room to keep');
      }
      Object.assign(this.workspace, { area, [area]: linked[area] });
      this.epoch += 1;
    } catch (error) {
      const message = `the link ${error instanceof Error ? error.message : 'cannot be read'}`;
      this.linkProblem = { message, hint: 'nothing here has changed' };
    }
  }

  restore(aside: SetAside): void {
    if (!aside.program) return;
    // A kind of work of which it has none stays as it is.
    const mine = $state.snapshot(this.workspace.program);
    const program = { ...aside.program };
    if (program.edits.length === 0) program.edits = mine.edits;
    if (program.own.files.length === 0)
      Object.assign(program, { own: mine.own, ownRun: ownRunOf(mine) });
    if (!this.#replaceProgram(program)) return;
    this.workspace.area = 'debug';
    this.epoch += 1;
    this.save();
    if (!this.storageProblem) this.discard(aside);
  }

  discard(aside: SetAside): void {
    this.#stored((storage) => storage.discard(aside));
  }
}

export const store = new Store();
export const workspace: Workspace = store.workspace;
