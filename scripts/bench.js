// `npm run bench`: wall-clock figures for the engines, the back ends, the command line, the page and
// the window.

import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { buildWindow } from './lib/desktop.js';
import { ensureNvcc } from './lib/nvcc.js';
import { buildPage } from './lib/page.js';
import { ensureRust, ensureTauriDriver } from './lib/setup.js';
import { exe, run, runPackage, targetDir } from './lib/shell.js';
import { browser, ensureSystem, unicorn, windowTesting } from './lib/system.js';

ensureRust([...unicorn, browser]);
ensureNvcc();
run('cargo', ['build', '--locked', '--release', '--package', 'slicescope']);
buildPage();

const binary = join(targetDir, 'release', `slicescope${exe}`);
console.log(`\n${cpus()[0].model}, ${cpus().length} cores\n`);

for (const core of ['cortex-m3', 'rv32i']) {
  for (const engine of ['unicorn', 'portable']) {
    const samples = Array.from({ length: 9 }, () => {
      const started = performance.now();
      execFileSync(binary, ['run', 'speedy-7-192', '--core', core, '--engine', engine]);
      return performance.now() - started;
    });
    const median = samples.sort((a, b) => a - b)[4].toFixed(0);
    console.log(`${core}, ${engine}:`.padEnd(22), `one block in ${median} ms from start to exit`);
  }
}
run(binary, ['bench']);
run(process.execPath, ['e2e/bench/engine.js', binary]);
run(process.execPath, ['e2e/bench/page.js']);
if (process.platform === 'linux') {
  ensureSystem(windowTesting);
  ensureTauriDriver();
  const app = { SLICESCOPE_APP: buildWindow('release') };
  runPackage('@playwright/test', 'playwright', ['test', '--config', 'e2e/bench/window'], app);
}
