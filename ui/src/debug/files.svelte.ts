// The program's files, the user's own or the catalog's, and the changes that can be made to them.

import { platform } from '#platform';
import type { Problem } from '../core/client.svelte';
import type { Simulator } from '../core/simulator';
import type { SourceText, UserFile } from '../generated/protocol';
import type { Picked } from '../platform/platform';
import { importFiles, sameContent } from '../program/import';
import { STARTER_ARGS, ownFiles } from '../program/starter';
import { INCLUDED } from '../program/target';
import { workspace } from '../workspace/store.svelte';

const EXECUTABLE = /\.(elf|axf)$/i;

export interface ListedFile extends UserFile {
  /** `made` is what the core shows for code whose source is not among the files. */
  origin: 'own' | 'shipped' | 'edited' | 'made';
}

export function textOf({ content }: UserFile): string | undefined {
  return 'text' in content ? content.text : undefined;
}

export function blobOf({ content }: UserFile): Blob {
  if ('text' in content) return new Blob([content.text]);
  return new Blob([Uint8Array.from(content.hex.match(/../g) ?? [], (two) => parseInt(two, 16))]);
}

function put(files: UserFile[], file: UserFile): void {
  const old = files.find(({ name }) => name === file.name);
  if (old) old.content = file.content;
  else files.push(file);
}

export class Files {
  /** Those of the catalog's routine, without edits. */
  shipped: UserFile[] = $state.raw([]);
  /** Why the last file was refused. */
  problem: Problem | undefined = $state.raw();

  readonly #simulator: Simulator;

  constructor(simulator: Simulator) {
    this.#simulator = simulator;
  }

  /** No name comes twice, whatever a link holds. */
  list(ran: SourceText[]): ListedFile[] {
    const { program } = workspace;
    const editable: ListedFile[] =
      program.kind === 'own'
        ? ownFiles(program).map((file) => ({ ...file, origin: 'own' }))
        : this.shipped.map((file) => {
            const edit = program.edits.find(({ name }) => name === file.name);
            return edit ? { ...edit, origin: 'edited' } : { ...file, origin: 'shipped' };
          });
    const made = ran.map(({ name, text }): ListedFile => ({
      name,
      content: { text },
      origin: 'made',
    }));
    return [...editable, ...made].filter(
      (file, index, all) => all.findIndex(({ name }) => name === file.name) === index,
    );
  }

  /** The starter becomes a file of the user's with the first change. */
  #own(): UserFile[] {
    const { program } = workspace;
    if (program.own.files.length === 0) program.own.files = ownFiles(program);
    return program.own.files;
  }

  write(name: string, text: string): void {
    const file = { name, content: { text } };
    if (workspace.program.kind === 'own') put(this.#own(), file);
    else if (this.shipped.some((it) => it.name === name && textOf(it) === text)) this.revert(name);
    else put(workspace.program.edits, file);
  }

  revert(name: string): void {
    workspace.program.edits = workspace.program.edits.filter((edit) => edit.name !== name);
  }

  #isFree(name: string): boolean {
    const taken = ownFiles(workspace.program).some((file) => file.name === name);
    const message = name === '' ? 'a file needs a name' : `there is a file called ${name} already`;
    this.problem = taken || name === '' ? { message } : undefined;
    return !this.problem;
  }

  /** False if the name is refused. */
  create(name: string): boolean {
    if (!this.#isFree(name)) return false;
    this.write(name, '');
    return true;
  }

  /** False if the name is refused. */
  rename(old: string, name: string): boolean {
    if (name === old) return true;
    if (!this.#isFree(name)) return false;
    const { own } = workspace.program;
    for (const file of this.#own()) if (file.name === old) file.name = name;
    for (const spot of workspace.debug.breakpoints) if (spot.file === old) spot.file = name;
    own.unlinked = own.unlinked.map((other) => (other === old ? name : other));
    return true;
  }

  remove(name: string): void {
    const { debug, program } = workspace;
    const { own } = program;
    own.files = own.files.filter((file) => file.name !== name);
    debug.breakpoints = debug.breakpoints.filter(({ file }) => file !== name);
    this.link(name, true);
    if (own.files.every((file) => own.unlinked.includes(file.name))) own.unlinked = [];
    if (own.files.length === 0) Object.assign(own, { entry: '', args: [...STARTER_ARGS] });
  }

  link(name: string, linked: boolean): void {
    const { own } = workspace.program;
    own.unlinked = [...own.unlinked.filter((other) => other !== name), ...(linked ? [] : [name])];
  }

  /** Takes all of them as the user's own code, or none. Gives the first one's name. */
  async add(picked: Picked[]): Promise<string | undefined> {
    const all = (await platform.desktop?.withIncludes(picked)) ?? picked;
    const { result: imported = [], error } = await importFiles(all, this.#simulator);
    const added = imported.map(([, file]) => file);
    this.problem = error;
    if (added.length === 0) return undefined;

    const { own } = workspace.program;
    const replaced = own.files.filter((old) =>
      added.some((file) => file.name === old.name && !sameContent(file.content, old.content)),
    );
    const names = replaced.map(({ name }) => name).join(', ');
    if (
      names &&
      !(await platform.confirm(`Replace your ${names}? What is there now will be lost.`))
    )
      return undefined;

    if (own.files.length === 0 && `${own.args}` === `${STARTER_ARGS}`) own.args = [];
    // An executable is a whole program, so it is linked with nothing else.
    const isWhole = added.some(({ name }) => EXECUTABLE.test(name));
    for (const file of added) put(own.files, file);
    for (const { name } of own.files) {
      const isNew = added.some((file) => file.name === name);
      if (isWhole || EXECUTABLE.test(name)) this.link(name, isNew && EXECUTABLE.test(name));
      else if (isNew) this.link(name, true);
    }
    for (const [from, file] of imported) {
      if (from.isIncluded && !INCLUDED.test(file.name)) this.link(file.name, false);
      platform.desktop?.watch(from, file);
    }
    Object.assign(workspace.program, { kind: 'own', ownRun: undefined });
    return added[0]?.name;
  }
}
