// The licences of what an installer or the page holds.

import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DESKTOP_CRATE, WORKER_CRATE } from './desktop.js';
import { fail, output, root } from './shell.js';

/** @typedef {{ name: string, version: string, license: string, manifest_path: string }} Crate */

/**
 * Other people's crates that are linked into a program.
 * @param {string[]} workspace Cargo's words for it.
 * @param {string[]} program And those for the package.
 * @param {string} target
 * @returns {Crate[]}
 */
function cratesOf(workspace, program, target) {
  const cargo = (/** @type {string[]} */ args) =>
    output('cargo', [...args, '--locked', ...workspace]) ?? fail(`cargo ${args[0]} failed`);
  const edges = ['--edges', 'normal,no-proc-macro', '--prefix', 'none'];
  const linked = cargo(['tree', ...program, '--target', target, ...edges]).match(/^\S+ v\S+/gm);
  /** @type {{ packages: Crate[] }} */
  const { packages } = JSON.parse(
    cargo(['metadata', '--format-version=1', '--filter-platform', target]),
  );
  return packages.filter(
    ({ name, version }) =>
      !name.startsWith('slicescope') && linked?.includes(`${name} v${version}`),
  );
}

/**
 * Each text once, under the names of the crates that ship it.
 * @param {Crate[]} crates
 * @returns {string}
 */
function textsOf(crates) {
  /** @type {Map<string, Set<string>>} */
  const texts = new Map();
  for (const { name, manifest_path } of crates) {
    const folder = dirname(manifest_path);
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (!file.isFile() || !/^(licen[cs]e|copy(ing|right)|notice)/i.test(file.name)) continue;
      const text = readFileSync(join(folder, file.name), 'utf8').trim();
      texts.set(text, (texts.get(text) ?? new Set()).add(name));
    }
  }
  return [...texts].map(([text, names]) => `==== ${[...names].join(', ')}\n\n${text}\n`).join('\n');
}

/**
 * @param {Crate[]} crates
 * @returns {string}
 */
function list(crates) {
  return crates.map(({ name, version, license }) => `  ${name} v${version}: ${license}`).join('\n');
}

/** @returns {string} */
function ownLicence() {
  const text = readFileSync(join(root, 'LICENSE'), 'utf8');
  return `Slicescope's own source is under this licence:\n\n${text}`;
}

/**
 * To follow the notices of the page's npm packages.
 * @param {string[]} packages Cargo's words for its WebAssembly modules.
 * @param {string} target
 * @returns {string}
 */
export function wasmNotices(packages, target) {
  const crates = cratesOf([], packages, target);
  return `
# The WebAssembly modules

~~~~~~~~text
${ownLicence()}
The modules also contain these crates:
${list(crates)}

${textsOf(crates)}~~~~~~~~
`;
}

/**
 * @param {string} host
 * @returns {string}
 */
export function installerNotices(host) {
  const [worker, window] = [cratesOf([], WORKER_CRATE, host), cratesOf(DESKTOP_CRATE, [], host)];
  return `${ownLicence()}
The programs also contain the crates below. If unicorn-engine is among them, \`slicescope\` is subject
to the GNU GPL, version 2: read docs/licences.md in the source before passing it on.

Crates in \`slicescope\`:
${list(worker)}

Crates in \`slicescope-desktop\`:
${list(window)}

${textsOf([...worker, ...window])}
==== The window's page

${readFileSync(join(root, 'desktop', 'dist', 'licences.md'), 'utf8')}`;
}
