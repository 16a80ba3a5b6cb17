// The workspace in the browser's storage, kept so that no tab and no link overwrites an edit.

import * as v from 'valibot';
import { freshProgram, type Program } from '../program/saved';
import { VERSION, readWorkspace, type Workspace } from './format';

const CURRENT = 'slicescope.workspace';
/** Followed by an id. Each holds a workspace of which only the program counts. */
const ASIDE = 'slicescope.aside.';

export interface SetAside {
  id: string;
  /** As it is stored. */
  text: string;
  /** Undefined if the text cannot be read. */
  program: Program | undefined;
}

/** What the user has written, dropped in or declared: edits, then own code. Empty for none. */
function partsOf({ edits, own }: Program): [string, string] {
  return [
    edits.length > 0 ? JSON.stringify(edits) : '',
    own.files.length > 0 ? JSON.stringify(own) : '',
  ];
}

/** `program` with only the work that none of `kept` has. Undefined if there is no such work. */
function unkept(program: Program, kept: (Program | undefined)[]): Program | undefined {
  const others = kept.map((other) => other && partsOf(other));
  const [hasEdits, hasOwn] = partsOf(program).map(
    (part, index) => part !== '' && others.every((parts) => parts?.[index] !== part),
  );
  if (!hasEdits && !hasOwn) return undefined;
  if (!hasOwn) return { ...program, kind: 'catalog', own: freshProgram().own };
  return hasEdits ? program : { ...program, kind: 'own', edits: [] };
}

function programIn(text: string): Program | undefined {
  try {
    return readWorkspace(JSON.parse(text)).program;
  } catch {
    return undefined;
  }
}

function newId(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
}

/** WebKit counts two bytes of its quota for each character of a string that has ever held a wide one. */
function toAsciiJson(value: object): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = JSON.stringify(value).replace(/[\u0080-\uffff]/g, escape);
  return new TextDecoder().decode(new TextEncoder().encode(json));
}

/** Any method throws if the browser forbids storage, or it is full. */
export class Storage {
  /** Marks this page's writes, so that it knows another tab's. */
  readonly #writer = newId();
  /** The text in `localStorage` when this page last read or wrote it. */
  #seen: string | null = null;

  /** A tab reloads its own workspace, and a new tab starts from the latest. */
  load(): Workspace | undefined {
    const text = sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT);
    this.#seen = text;
    try {
      return text === null ? undefined : readWorkspace(JSON.parse(text));
    } catch {
      localStorage.setItem(ASIDE + newId(), text ?? '');
      return undefined;
    }
  }

  save(workspace: Workspace): void {
    const text = toAsciiJson({ ...workspace, writer: this.#writer });
    sessionStorage.setItem(CURRENT, text);
    const latest = localStorage.getItem(CURRENT);
    if (latest !== null && latest !== this.#seen) this.#rescue(latest, workspace.program);
    localStorage.setItem(CURRENT, text);
    this.#seen = text;
  }

  /** Keeps what another tab has written, in one place for each tab. */
  #rescue(text: string, mine: Program): void {
    const theirs = programIn(text);
    if (!theirs) return localStorage.setItem(ASIDE + newId(), text);
    if (!unkept(theirs, [mine, programIn(this.#seen ?? '')])) return;
    const marked = v.safeParse(v.object({ writer: v.string() }), JSON.parse(text));
    localStorage.setItem(ASIDE + (marked.success ? marked.output.writer : newId()), text);
  }

  /** Keeps the work of `old` that its replacement lacks. */
  setAside(old: Program, replacement: Program): void {
    const program = unkept(old, [replacement, ...this.list().map((aside) => aside.program)]);
    if (program) localStorage.setItem(ASIDE + newId(), toAsciiJson({ version: VERSION, program }));
  }

  /** The newest first. */
  list(): SetAside[] {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(ASIDE));
    return keys
      .sort()
      .reverse()
      .map((key) => {
        const text = localStorage.getItem(key) ?? '';
        return { id: key.slice(ASIDE.length), text, program: programIn(text) };
      });
  }

  /** Newer work of the same tab may have taken its place, and that stays. */
  discard({ id, text }: SetAside): void {
    if (localStorage.getItem(ASIDE + id) === text) localStorage.removeItem(ASIDE + id);
  }
}
