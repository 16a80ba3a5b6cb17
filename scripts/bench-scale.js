// `npm run bench:scale [BINARY] [WORDS]`: how the command line's time and memory grow with its work.
// Without a binary it builds the release one. With words, it measures only the rows that have them.

import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ensureRust } from './lib/setup.js';
import { exe, fail, run, targetDir, which } from './lib/shell.js';
import { ensureSystem, gnuTime, unicorn } from './lib/system.js';
import { WORKLOADS } from './lib/workloads.js';

const FACTORS = [1, 10, 100];

/** Ten times the work may take this many times as much. GNU time counts hundredths of a second. */
const MAX_GROWTH = 20;
const SHORTEST_SECONDS = 0.05;

const [given, words = ''] = process.argv.slice(2);
ensureSystem([gnuTime]);
if (!given) {
  ensureRust(unicorn);
  run('cargo', ['build', '--locked', '--release', '--package', 'slicescope']);
}
const binary = resolve(given ?? join(targetDir, 'release', `slicescope${exe}`));
const folder = mkdtempSync(join(tmpdir(), 'slicescope-scale-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

/**
 * Runs the binary in the scratch folder, and gives its processor time and its peak resident memory.
 * @param {string} line The arguments, and perhaps `> FILE`.
 * @param {number} [wantedStatus]
 */
function measure(line, wantedStatus = 0) {
  const [command, file] = line.split(' > ');
  const stdout = file ? openSync(join(folder, file), 'w') : 'ignore';
  const timing = ['--quiet', '--format', '%U %S %M', '--output', 'usage'];
  const args = [...timing, binary, ...command.split(' '), '--json'];
  const { status, stderr } = spawnSync(which('gtime', 'time') ?? 'time', args, {
    cwd: folder,
    stdio: ['ignore', stdout, 'pipe'],
  });
  if (stdout !== 'ignore') closeSync(stdout);
  if (status !== wantedStatus) fail(`\`slicescope ${command}\` exited with ${status}. ${stderr}`);
  const [user, system, kilobytes] = readFileSync(join(folder, 'usage'), 'utf8')
    .split(' ')
    .map(Number);
  return { seconds: user + system, megabytes: kilobytes / 1024 };
}

console.log(`${cpus()[0].model}; ${binary}\n`);
console.log('| What grows | Command | N | At N | At 10 N | At 100 N |\n|---|---|--:|--:|--:|--:|');
const superlinear = [];
for (const { what, usual, source, commands, prepare, status } of WORKLOADS) {
  for (const [name, command] of Object.entries(commands)) {
    if (!`${what} ${name}`.includes(words)) continue;
    const costs = FACTORS.map((factor) => {
      const size = usual * factor;
      writeFileSync(join(folder, 'a.S'), source(size));
      prepare?.(size).forEach((line) => measure(line));
      return measure(command(size), status?.[name]);
    });
    const cells = costs.map(
      (cost) => `${cost.seconds.toFixed(2)} s, ${cost.megabytes.toFixed(0)} MB`,
    );
    console.log(`| ${[what, name, usual.toLocaleString('en'), ...cells].join(' | ')} |`);
    const growths = costs
      .slice(1)
      .flatMap(({ seconds, megabytes }, before) => [
        seconds / Math.max(costs[before].seconds, SHORTEST_SECONDS),
        megabytes / costs[before].megabytes,
      ]);
    if (Math.max(...growths) > MAX_GROWTH) superlinear.push(`${what}, ${name}`);
  }
}
if (superlinear.length > 0) fail(`these grow faster than their work: ${superlinear.join('; ')}`);
