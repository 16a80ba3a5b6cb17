// `npm run bench`: wall-clock figures for the engines, the command line and the page.

import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { buildPage } from './lib/page.js';
import { ensureRust } from './lib/setup.js';
import { exe, run, targetDir } from './lib/shell.js';
import { browser, unicorn } from './lib/system.js';

ensureRust([...unicorn, browser]);
run('cargo', ['build', '--locked', '--release', '--package', 'slicescope']);
buildPage();

/**
 * The median time of a whole `slicescope run`, and the instructions that it counted.
 * @param {string[]} args
 * @returns {{ ms: number, instructions: number }}
 */
function timed(args) {
  const binary = join(targetDir, 'release', `slicescope${exe}`);
  const samples = Array.from({ length: 5 }, () => {
    const started = performance.now();
    const json = execFileSync(binary, ['run', ...args, '--json'], { maxBuffer: 1 << 28 });
    return { ms: performance.now() - started, instructions: JSON.parse(`${json}`).instructions };
  });
  return samples.sort((a, b) => a.ms - b.ms)[2];
}

console.log(`\n${cpus()[0].model}, ${cpus().length} cores`);
for (const core of ['cortex-m3', 'rv32i']) {
  for (const engine of ['unicorn', 'portable']) {
    const args = ['speedy-7-192', '--core', core, '--engine', engine];
    const [short, long] = [timed(args), timed([...args, '--size', '480000'])];
    const rate = (long.instructions - short.instructions) / (long.ms - short.ms) / 1000;
    console.log(
      `${core}, ${engine}:`.padEnd(22),
      `one block ${short.ms.toFixed(0)} ms from start to exit;`,
      `${rate.toFixed(0)} million instructions a second`,
    );
  }
}
run(process.execPath, ['e2e/bench.js']);
