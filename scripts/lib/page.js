// Builds the page: the Rust core as WebAssembly, then the Svelte code, into ui/dist.

import { join } from 'node:path';
import { WASM_TARGET, ensurePackages, ensureRust, ensureWasmTools } from './setup.js';
import { run, runPackage, targetDir } from './shell.js';

export function buildWasm() {
  ensureRust();
  const bindgen = ensureWasmTools();
  const crate = ['--locked', '--package', 'slicescope-wasm'];
  run('cargo', ['build', ...crate, '--profile', 'wasm', '--target', WASM_TARGET]);
  const module = join(targetDir, WASM_TARGET, 'wasm', 'slicescope_wasm.wasm');
  const out = ['--out-dir', 'ui/src/generated/wasm', '--remove-name-section'];
  run(bindgen, [module, '--target', 'web', ...out]);
}

export function buildPage() {
  ensurePackages();
  buildWasm();
  runPackage('vite', 'vite', ['build', 'ui']);
}
