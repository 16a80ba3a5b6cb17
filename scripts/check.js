// `npm run check`: formatting, lints and types, that the docs' figures are current, and that the
// CUDA kernels keep to their budgets.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { DESKTOP_CRATE, DESKTOP_ENV, buildDesktopPage } from './lib/desktop.js';
import { ensureNvcc } from './lib/nvcc.js';
import { buildWasm } from './lib/page.js';
import { ensurePackages, ensureRust } from './lib/setup.js';
import { output, root, run, runPackage } from './lib/shell.js';
import { unicorn } from './lib/system.js';

ensurePackages();
ensureRust(unicorn);
const hasNvcc = ensureNvcc() !== undefined;
if (!output('cargo', ['clippy', '--version']) || !output('cargo', ['fmt', '--version'])) {
  run('rustup', ['component', 'add', 'clippy', 'rustfmt']);
}

run('cargo', ['fmt', '--all', '--check']);
// libFuzzer changes the features of `cc`, so beside it Unicorn's C would be compiled a second time.
for (const features of [
  ['--all-features', '--exclude', 'slicescope-fuzz'],
  ['--no-default-features', '--features', 'slicescope-fuzz/libfuzzer'],
]) {
  const everything = ['--locked', '--workspace', '--all-targets', ...features];
  run('cargo', ['clippy', ...everything, '--', '--deny', 'warnings']);
}
buildDesktopPage();
run('cargo', ['fmt', ...DESKTOP_CRATE, '--check']);
const window = ['--locked', ...DESKTOP_CRATE, '--all-targets'];
run('cargo', ['clippy', ...window, '--', '--deny', 'warnings'], DESKTOP_ENV);

// The page imports only types from here, so it builds without them.
const types = join(root, 'ui/src/generated/protocol');
rmSync(types, { recursive: true, force: true });
const generator = ['--package', 'slicescope-api', '--features', 'typescript', '--profile', 'tool'];
run('cargo', ['run', '--locked', ...generator, '--example', 'typescript', '--', types]);
buildWasm();

runPackage('prettier', 'prettier', ['--check', '.']);
runPackage('eslint', 'eslint', ['--max-warnings', '0', '.']);
runPackage('svelte-check', 'svelte-check', ['--workspace', 'ui', '--fail-on-warnings']);
for (const project of ['.', 'ui/fuzz']) runPackage('typescript', 'tsc', ['--project', project]);
run(process.execPath, ['scripts/figures.js', '--check']);
if (hasNvcc) run(process.execPath, ['scripts/bench-sass.js', '--built']);
