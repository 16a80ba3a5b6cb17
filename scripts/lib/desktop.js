// Builds the desktop app: its page, its window, and the `slicescope` binary that does its work.

import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensureNvcc } from './nvcc.js';
import { ensurePackages, ensureRust } from './setup.js';
import { exe, run, runPackage, targetDir } from './shell.js';
import { unicorn, webview } from './system.js';

/** The window is a Cargo workspace of its own.  */
export const DESKTOP_CRATE = ['--manifest-path', 'desktop/Cargo.toml'];
export const DESKTOP_ENV = { CARGO_TARGET_DIR: join(targetDir, 'desktop') };

/** The script's arguments go to Cargo: `--no-default-features` leaves Unicorn out. */
export const WORKER_CRATE = ['--package', 'slicescope', ...process.argv.slice(2)];

/** The window cannot be compiled without it. */
export function buildDesktopPage() {
  ensurePackages();
  ensureRust([webview]);
  runPackage('vite', 'vite', ['build', 'ui', '--mode', 'desktop']);
}

/**
 * The `slicescope` binary of that profile must have been built. The window looks for it beside itself.
 * @param {'debug' | 'release'} profile
 * @returns {string} The window's program.
 */
export function buildWindow(profile) {
  buildDesktopPage();
  const flags = profile === 'release' ? ['--release'] : [];
  run('cargo', ['build', '--locked', ...DESKTOP_CRATE, ...flags], DESKTOP_ENV);
  const [folder, worker] = [join(DESKTOP_ENV.CARGO_TARGET_DIR, profile), `slicescope${exe}`];
  // A program that is running can be removed, but not written to.
  rmSync(join(folder, worker), { force: true });
  copyFileSync(join(targetDir, profile, worker), join(folder, worker));
  return join(folder, `slicescope-desktop${exe}`);
}

/**
 * @returns {{ window: string, worker: string }} The two programs.
 */
export function buildDesktop() {
  ensureRust([webview, ...(WORKER_CRATE.includes('--no-default-features') ? [] : unicorn)]);
  ensureNvcc();
  run('cargo', ['build', '--locked', '--release', ...WORKER_CRATE]);
  return { window: buildWindow('release'), worker: join(targetDir, 'release', `slicescope${exe}`) };
}
