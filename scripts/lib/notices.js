// The licences of what an installer holds.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DESKTOP_CRATE, WORKER_CRATE } from './desktop.js';
import { fail, output, root } from './shell.js';

/**
 * @param {string[]} which Cargo's words for a package.
 * @param {string} host
 * @returns {string}
 */
function cratesOf(which, host) {
  const format = ['--edges', 'normal,no-proc-macro', '--prefix', 'none', '--format', '{p}: {l}'];
  const tree = output('cargo', ['tree', '--locked', ...which, '--target', host, ...format]);
  const lines = (tree ?? fail('cargo tree failed')).trim().split(/\r?\n/);
  const others = lines.filter((line) => !line.startsWith('slicescope'));
  return [...new Set(others.map((line) => `  ${line.replace(' (*)', '')}`))].sort().join('\n');
}

/**
 * @param {string} host
 * @returns {string}
 */
export function notices(host) {
  return `Slicescope's own source is under this licence:

${readFileSync(join(root, 'LICENSE'), 'utf8')}
The programs also contain the crates below. If unicorn-engine is among them, \`slicescope\` is subject
to the GNU GPL, version 2: read docs/licences.md in the source before passing it on.

Crates in \`slicescope\`:
${cratesOf(WORKER_CRATE, host)}

Crates in \`slicescope-desktop\`:
${cratesOf(DESKTOP_CRATE, host)}

Its page contains Svelte, CodeMirror, Lezer, Valibot and Tauri's API, each under the MIT licence.
`;
}
