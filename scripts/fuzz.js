// `npm run fuzz [TARGET] [SECONDS] [-- LIBFUZZER-FLAGS]`: fuzzes one target, or `all` in turn.

import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePackages, ensureRust } from './lib/setup.js';
import { fail, root, run, runPackage, targetDir } from './lib/shell.js';
import { libFuzzer } from './lib/system.js';

/** An input that takes more than either is a finding. */
const BOUNDS = ['-timeout=60', '-rss_limit_mb=1024'];

/**
 * @typedef {object} Target
 * @property {string[]} seeds Folders under `fixtures`.
 * @property {string[]} words Files and folders whose short string literals are the dictionary.
 * @property {number} maxBytes
 */

/** @type {Record<string, Target>} */
const targets = JSON.parse(readFileSync(join(root, 'fixtures/fuzz/targets.json'), 'utf8'));

/**
 * @param {string} path
 * @returns {string[]}
 */
function literalsIn(path) {
  if (statSync(path).isDirectory()) {
    return readdirSync(path).flatMap((name) => literalsIn(join(path, name)));
  }
  const literals = readFileSync(path, 'utf8').match(/"(?:[^"\\\n]|\\.)*"/g) ?? [];
  return literals.filter((literal) => /^"[!#-[\]-~]{1,32}"$/.test(literal));
}

/**
 * The corpus grows in the build folder, and the next run goes on from it.
 * @param {string} name
 * @param {string} seconds
 * @returns {string[]}
 */
function libFuzzerArguments(name, seconds) {
  const { seeds, words, maxBytes } = targets[name];
  const folder = join(targetDir, 'fuzz', name);
  const [corpus, findings, dictionary] = ['corpus', 'findings/', 'words.dict'].map((part) =>
    join(folder, part),
  );
  for (const made of [corpus, findings]) mkdirSync(made, { recursive: true });
  const entries = new Set(['"0"', ...words.flatMap((path) => literalsIn(join(root, path)))]);
  writeFileSync(dictionary, [...entries].join('\n'));
  return [
    corpus,
    ...seeds.map((seed) => join(root, 'fixtures', seed)),
    `-dict=${dictionary}`,
    `-artifact_prefix=${findings}`,
    `-max_len=${maxBytes}`,
    `-max_total_time=${seconds}`,
    '-mutate_depth=3',
    '-entropic_scale_per_exec_time=1',
    '-print_final_stats=1',
    ...BOUNDS,
  ];
}

/**
 * @param {string} name
 * @param {string[]} args
 */
function fuzzRust(name, args) {
  if (process.platform === 'win32') fail('the Rust targets are fuzzed on Linux and macOS only');
  ensureRust([libFuzzer]);
  // Naming the workspace gives the dependencies the features that they have in the usual build.
  const features = ['--workspace', '--no-default-features', '--features', 'libfuzzer'];
  features.push('--features', 'libfuzzer-sys/link_libfuzzer');
  const wrapper = { RUSTC_WORKSPACE_WRAPPER: join(root, 'scripts/lib/instrument.sh') };
  run('cargo', ['build', '--locked', ...features, '--bin', 'fuzz'], wrapper);
  const env = { SLICESCOPE_FUZZ_TARGET: name, RAYON_NUM_THREADS: '1' };
  run(join(targetDir, 'debug', 'fuzz'), args, env);
}

/** @param {string} seconds */
function fuzzShareLinks(seconds) {
  ensurePackages();
  const folder = join(targetDir, 'fuzz', 'share-links');
  runPackage('vite', 'vite', ['build', 'ui/fuzz', '--outDir', folder]);
  const seed = process.env.SLICESCOPE_FUZZ_SEED ?? `${Date.now() % 2 ** 31}`;
  const seeds = ['fixtures/fuzz/share-links', 'fixtures/workspaces'];
  run(process.execPath, [
    join(folder, 'main.mjs'),
    seconds,
    seed,
    join(folder, 'finding'),
    ...seeds,
  ]);
}

const [wanted = 'all', seconds = '600', ...flags] = process.argv.slice(2);
const known = [...Object.keys(targets), 'share-links'];
const names = known.filter((name) => wanted === 'all' || wanted === name);
if (names.length === 0) {
  fail(`there is no target \`${wanted}\`; there are ${known.join(', ')} and all`);
}
if (!/^[1-9]\d*$/.test(seconds)) fail(`\`${seconds}\` is not a number of seconds`);

for (const name of names) {
  if (name === 'share-links') fuzzShareLinks(seconds);
  else fuzzRust(name, [...libFuzzerArguments(name, seconds), ...flags]);
}
