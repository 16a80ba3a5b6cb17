// Installs the npm packages and the Rust tools, each only if it is missing or stale.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exe, fail, output, root, run, which } from './shell.js';
import { ensureSystem, linker } from './system.js';

export const WASM_TARGET = 'wasm32-unknown-unknown';

export function ensurePackages() {
  // What Vite and ESLint need. npm only warns about `engines`.
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 13) || major > 22)) {
    fail(`Node ${process.version} is too old. Get 20.19, 22.13 or later from https://nodejs.org`);
  }
  const lock = readFileSync(join(root, 'package-lock.json'));
  const digest = createHash('sha256').update(lock).digest('hex');
  const stamp = join(root, 'node_modules', '.installed-from');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;

  const npm = process.env.npm_execpath;
  const args = ['ci', '--include=dev'];
  if (npm?.endsWith('npm-cli.js')) run(process.execPath, [npm, ...args]);
  else run('npm', args);
  writeFileSync(stamp, digest);
}

/**
 * The toolchain of rust-toolchain.toml, and the system programs in `needs`.
 * @param {import('./system.js').Need[]} [needs]
 */
export function ensureRust(needs = []) {
  if (!which('rustup')) fail('rustup is missing. Get it from https://rustup.rs');
  ensureSystem([linker, ...needs]);
  const pinned = readFileSync(join(root, 'rust-toolchain.toml'), 'utf8');
  const channel =
    /channel = "(.+)"/.exec(pinned)?.[1] ?? fail('rust-toolchain.toml has no channel');
  if (!output('rustup', ['toolchain', 'list'])?.includes(channel)) {
    const parts = ['--profile', 'minimal', '--component', 'clippy,rustfmt', '--no-self-update'];
    run('rustup', ['toolchain', 'install', channel, ...parts]);
  }
}

/**
 * The wasm target, and the wasm-bindgen tool, which has to match the crate exactly.
 * @returns {string} The tool's path.
 */
export function ensureWasmTools() {
  if (!output('rustup', ['target', 'list', '--installed'])?.includes(WASM_TARGET)) {
    run('rustup', ['target', 'add', WASM_TARGET]);
  }
  const lock = readFileSync(join(root, 'Cargo.lock'), 'utf8');
  const version = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(lock)?.[1];
  if (!version) fail('Cargo.lock has no wasm-bindgen');

  const local = join(root, '.tools', 'bin', `wasm-bindgen${exe}`);
  const matches = (/** @type {string} */ tool) =>
    output(tool, ['--version'])?.trim() === `wasm-bindgen ${version}`;
  const found = [local, 'wasm-bindgen'].find(matches);
  if (found) return found;
  // A debug build compiles in half the time and is quick enough. `--locked` does not resolve.
  const build = ['--no-default-features', '--debug', '--bin', 'wasm-bindgen'];
  const place = ['--root', join(root, '.tools'), '--force'];
  run('cargo', ['install', 'wasm-bindgen-cli', '--version', version, ...build, ...place]);
  return local;
}

/** Installs tauri-driver into .tools, where the desktop app's tests look for it. */
export function ensureTauriDriver() {
  if (existsSync(join(root, '.tools', 'bin', `tauri-driver${exe}`))) return;
  const place = ['--root', join(root, '.tools'), '--force'];
  run('cargo', ['install', 'tauri-driver', '--version', '2.0.6', '--debug', ...place]);
}
