// `npm test`: the Rust tests on both engines, then the built page in Chromium, then the desktop app.

import { DESKTOP_CRATE, DESKTOP_ENV, buildWindow } from './lib/desktop.js';
import { ensureNvcc } from './lib/nvcc.js';
import { buildPage } from './lib/page.js';
import { ensurePackages, ensureRust, ensureTauriDriver } from './lib/setup.js';
import { run, runPackage } from './lib/shell.js';
import {
  browser,
  ensureSystem,
  oracles,
  softwareGpu,
  unicorn,
  windowTesting,
} from './lib/system.js';

ensurePackages();
ensureRust([...unicorn, ...oracles, softwareGpu, browser]);
ensureNvcc();
// The build without Unicorn goes first, as the page's tests use the binary that is left.
// Naming the workspace gives the libraries the same features in both, so most are built once.
const withoutUnicorn = ['--workspace', '--no-default-features', '--test', 'cli'];
const alikeInBoth = ['cuda::', 'encrypt::', 'search::'].flatMap((tests) => ['--skip', tests]);
run('cargo', ['test', '--locked', ...withoutUnicorn, '--', ...alikeInBoth]);
run('cargo', ['test', '--locked', '--workspace'], { SLICESCOPE_REQUIRE_ORACLES: '1' });
run(process.execPath, ['scripts/fuzz.js', 'share-links', '3'], { SLICESCOPE_FUZZ_SEED: '1' });
buildPage();
runPackage('@playwright/test', 'playwright', ['test', '--config', 'e2e']);

buildWindow('debug');
run('cargo', ['test', '--locked', ...DESKTOP_CRATE], DESKTOP_ENV);
if (process.platform === 'linux') {
  ensureSystem(windowTesting);
  ensureTauriDriver();
  runPackage('@playwright/test', 'playwright', ['test', '--config', 'e2e/desktop']);
} else {
  console.log('skipped: the tests of the real window need Xvfb, and so Linux');
}
