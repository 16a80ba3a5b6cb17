// The fuzz target for share links and stored workspaces.
//
// An input is a link's fragment, or else JSON, which is tried both in a link and in storage.

import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';
import { freshWorkspace, readWorkspace, type Workspace } from '../src/workspace/format';
import { isShareLink, linkTo, readLink } from '../src/workspace/link';
import { Storage } from '../src/workspace/storage';

const KEY = 'slicescope.workspace';
const REFUSAL = /^is (cut short or damaged|damaged at .*|in format .*, from a newer Slicescope)$/s;

/** As in a browser, its items are its enumerable properties. */
function storageWith(items: Record<string, string>): object {
  const methods = {
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, value: string) => (items[key] = value),
    removeItem: (key: string) => Reflect.deleteProperty(items, key),
  };
  return Object.setPrototypeOf(items, methods);
}

async function follow(fragment: string): Promise<Workspace | undefined> {
  try {
    return await readLink(fragment);
  } catch (error) {
    assert.match((error as Error).message, REFUSAL);
    return undefined;
  }
}

/** Saving over stored text never loses it: it was loaded, or it is set aside. */
function checkStorage(text: string): Workspace | undefined {
  const [localStorage, sessionStorage] = [storageWith({ [KEY]: text }), storageWith({})];
  Object.assign(globalThis, { localStorage, sessionStorage });
  const storage = new Storage();
  const loaded = storage.load();
  storage.save(loaded ?? freshWorkspace());
  if (loaded) assert.equal(JSON.stringify(new Storage().load()), JSON.stringify(loaded));
  else assert.ok(storage.list().some((aside) => aside.text === text));
  return loaded;
}

/** Nor does a tab that has never read it. */
function checkOtherTab(text: string, { program }: Workspace): void {
  const [localStorage, sessionStorage] = [storageWith({ [KEY]: text }), storageWith({})];
  Object.assign(globalThis, { localStorage, sessionStorage });
  const storage = new Storage();
  storage.save(freshWorkspace());
  const hasWork = program.edits.length + program.own.files.length > 0;
  const kept = storage.list().map((aside) => aside.text);
  assert.deepEqual(kept, hasWork ? [text] : []);
}

/** Whether the page would take the input. */
export async function fuzz(bytes: Uint8Array): Promise<boolean> {
  Object.assign(globalThis, { location: { href: 'https://example.org/' } });
  const text = new TextDecoder().decode(bytes);
  const isLink = isShareLink(text);
  const workspace = await follow(
    isLink ? text : `#share=${deflateSync(text).toString('base64url')}`,
  );
  if (!isLink) assert.deepEqual(checkStorage(text), workspace);
  if (!workspace) return false;
  if (!isLink) checkOtherTab(text, workspace);

  assert.deepEqual(readWorkspace(workspace), workspace);
  const link = await linkTo(workspace);
  const shared = await readLink(new URL(link).hash);
  assert.equal(shared.area, workspace.area);
  assert.equal(await linkTo(shared), link);
  return true;
}
