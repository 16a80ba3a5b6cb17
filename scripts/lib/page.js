// Builds the page: the Rust core as WebAssembly, then the Svelte code, into ui/dist.

import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { wasmNotices } from './notices.js';
import { WASM_TARGET, ensurePackages, ensureRust, ensureWasmTools } from './setup.js';
import { root, run, runPackage, targetDir } from './shell.js';

/** The crate of each module. The page fetches a module when it first needs it. */
const MODULES = {
  lessons: 'slicescope-wasm-lessons',
  simulator: 'slicescope-wasm',
  backends: 'slicescope-wasm-gpu',
};
const PACKAGES = Object.values(MODULES).flatMap((crate) => ['--package', crate]);

export function buildWasm() {
  ensureRust();
  const bindgen = ensureWasmTools();
  // Built together, they share every library. Each is linked with only what it calls.
  run('cargo', ['build', '--locked', ...PACKAGES, '--profile', 'wasm', '--target', WASM_TARGET]);
  for (const [name, crate] of Object.entries(MODULES)) {
    const module = join(targetDir, WASM_TARGET, 'wasm', `${crate.replaceAll('-', '_')}.wasm`);
    const out = ['--out-dir', 'ui/src/generated/wasm', '--out-name', name];
    run(bindgen, [module, '--target', 'web', '--remove-name-section', ...out]);
  }
}

export function buildPage() {
  ensurePackages();
  buildWasm();
  runPackage('vite', 'vite', ['build', 'ui']);
  appendFileSync(join(root, 'ui/dist/licences.md'), wasmNotices(PACKAGES, WASM_TARGET));
}
