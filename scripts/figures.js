// `npm run figures`: rewrites the simulated figures in the docs from real runs.
// With `--check` it fails if they are stale, and changes nothing.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureRust } from './lib/setup.js';
import { exe, fail, output, root, run, targetDir } from './lib/shell.js';
import { unicorn } from './lib/system.js';

ensureRust(unicorn);
run('cargo', ['build', '--locked', '--package', 'slicescope']);

const CORES = ['cortex-m3', 'rv32i'];
const VARIANTS = ['fast', 'swapmove', 'reference'];

/**
 * @param {string} program
 * @param {string} core
 * @param {...string} flags
 * @returns {Record<string, number>}
 */
function simulate(program, core, ...flags) {
  const args = ['run', program, '--core', core, '--warm', '--json', ...flags];
  const json = output(join(targetDir, 'debug', `slicescope${exe}`), args);
  return JSON.parse(json ?? fail(`slicescope ${args.join(' ')} failed`));
}

/**
 * @param {string[]} heads
 * @param {number} textColumns How many columns hold words; the rest are numbers.
 * @param {(string | number)[][]} rows
 * @returns {string}
 */
function table(heads, textColumns, rows) {
  const rule = heads.map((_, column) => (column < textColumns ? '---' : '---:'));
  const line = (/** @type {(string | number)[]} */ cells) =>
    `| ${cells.map((cell) => cell.toLocaleString('en-US')).join(' | ')} |\n`;
  return [heads, rule, ...rows].map(line).join('');
}

/** @returns {string} */
function headline() {
  const rows = VARIANTS.map((variant) => [
    variant === 'fast' ? '`speedy-7-192`' : `\`speedy-7-192/${variant}\``,
    ...CORES.map((core) => {
      const { cycles, bytes } = simulate(`speedy-7-192/${variant}`, core);
      return `${cycles.toLocaleString('en-US')} (${(cycles / bytes).toFixed(1)} a byte)`;
    }),
  ]);
  return table(['program', ...CORES.map((core) => `\`${core}\``)], 1, rows);
}

/**
 * @param {string} core
 * @returns {string}
 */
function everything(core) {
  const programs = [5, 6, 7].flatMap((rounds) => VARIANTS.map((v) => `speedy-${rounds}-192/${v}`));
  const rows = programs.map((program) => {
    const [encrypt, decrypt] = [simulate(program, core), simulate(program, core, '--decrypt')];
    return [
      `\`${program}\``,
      ...[encrypt.cycles, (encrypt.cycles / encrypt.bytes).toFixed(1), encrypt.instructions],
      ...[encrypt.code_bytes, encrypt.stack_bytes, encrypt.setup_cycles],
      ...[decrypt.cycles, decrypt.setup_cycles],
    ];
  });
  const heads = ['program', 'encrypt', 'a byte', 'instructions', 'code bytes', 'stack bytes'];
  return table([...heads, 'its key set-up', 'decrypt', 'its key set-up'], 1, rows);
}

for (const file of ['README.md', 'docs/figures.md']) {
  const old = readFileSync(join(root, file), 'utf8');
  const fresh = old.replace(
    /(<!-- figures: (\S+) -->\n)[^]*?(<!-- end -->)/g,
    (_, start, name, end) =>
      `${start}\n${name === 'headline' ? headline() : everything(name)}\n${end}`,
  );
  if (fresh === old) continue;
  if (process.argv.includes('--check')) fail(`${file} has stale figures: run npm run figures`);
  writeFileSync(join(root, file), fresh);
}
