// Runs other programs from the repository's root.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const targetDir = resolve(root, process.env.CARGO_TARGET_DIR ?? 'target');
export const exe = process.platform === 'win32' ? '.exe' : '';
export const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo');

// A shell that was open while rustup was installed does not have it on its PATH yet.
process.env.PATH = [process.env.PATH, join(cargoHome, 'bin')].join(delimiter);

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\nerror: ${message}`);
  process.exit(1);
}

/**
 * Runs a program on this terminal, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function run(program, args, env = {}) {
  const options = { cwd: root, env: { ...process.env, ...env } };
  const { status, signal, error } = spawnSync(program, args, { ...options, stdio: 'inherit' });
  if (signal === 'SIGINT') process.exit(130);
  if (status !== 0) fail(`\`${[program, ...args].join(' ')}\` failed. ${error?.message ?? ''}`);
}

/**
 * What a program prints, or nothing if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @returns {string | undefined}
 */
export function output(program, args) {
  const { status, stdout } = spawnSync(program, args, {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  return status === 0 ? stdout : undefined;
}

/**
 * The path of the first of these programs that is on the PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name + exe)))
    .find(existsSync);
}

/**
 * Runs the command that an installed npm package provides, with no shell in between.
 * @param {string} packageName
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function runPackage(packageName, command, args, env) {
  // npm keeps a package in its workspace when a peer dependency stops it from being hoisted.
  const places = ['', 'ui', 'desktop', 'e2e'].map((at) =>
    join(root, at, 'node_modules', packageName),
  );
  const folder = places.find(existsSync) ?? fail(`${packageName} is missing: run npm ci`);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  run(process.execPath, [join(folder, typeof bin === 'string' ? bin : bin[command]), ...args], env);
}
