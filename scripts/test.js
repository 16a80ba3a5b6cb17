// `npm test`: the Rust tests on both engines, then the built page in Chromium.

import { ensureNvcc } from './lib/nvcc.js';
import { buildPage } from './lib/page.js';
import { ensurePackages, ensureRust } from './lib/setup.js';
import { run, runPackage } from './lib/shell.js';
import { browser, oracles, softwareGpu, unicorn } from './lib/system.js';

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
