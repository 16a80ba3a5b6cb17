// `npm run check:installs`: makes every kind of install from a fresh clone of the last commit,
// deletes the clone, and runs the main job on each. It changes nothing on the system.

import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensurePackages, ensureRust, ensureTauriDriver } from './lib/setup.js';
import { cargoHome, fail, root, run, runPackage, targetDir } from './lib/shell.js';
import { browser, nvccTools, softwareGpu, unicorn, windowTesting } from './lib/system.js';

if (process.platform !== 'linux') fail('the .deb can be checked only on Linux');
ensurePackages();
ensureRust([...unicorn, ...nvccTools, ...windowTesting, browser, softwareGpu]);
ensureTauriDriver();

const installs = mkdtempSync(join(tmpdir(), 'slicescope-installs-'));
const clone = join(installs, basename(installs));
// Compiled dependencies are kept for the next check, but not where an install could look for them.
const [built, kept] = ['installs', 'installs-kept'].map((name) => join(targetDir, name));
const env = { CARGO_TARGET_DIR: built };

/** The clone, and the copies that `cargo install` has made of it. */
function removeSources() {
  const caches = ['db', 'checkouts'].map((kind) => join(cargoHome, 'git', kind)).filter(existsSync);
  const copies = caches.flatMap((cache) => readdirSync(cache).map((name) => join(cache, name)));
  for (const folder of [
    clone,
    ...copies.filter((it) => basename(it).startsWith(basename(clone))),
  ]) {
    rmSync(folder, { recursive: true, force: true });
  }
}

process.on('SIGINT', () => process.exit(130));
process.on('exit', () => {
  removeSources();
  rmSync(installs, { recursive: true, force: true });
});
if (existsSync(kept)) renameSync(kept, built);
run('git', ['clone', '--quiet', root, clone]);

run('npm', ['--prefix', clone, 'run', 'package'], env);
const bundle = join(built, 'desktop', 'release', 'bundle', 'deb');
const deb = readdirSync(bundle).find((name) => name.endsWith('.deb')) ?? fail('there is no .deb');
run('apt-get', ['install', '--simulate', '--no-install-recommends', join(bundle, deb)]);
run('dpkg-deb', ['--extract', join(bundle, deb), join(installs, 'deb')]);

run('npm', ['--prefix', clone, 'run', 'build'], env);
renameSync(join(clone, 'ui', 'dist'), join(installs, 'page'));

for (const [name, ...flags] of [['unicorn'], ['portable', '--no-default-features']]) {
  // Cargo takes sources in its own git cache to be unchanged, and would install an earlier build.
  const records = join(built, 'release', '.fingerprint');
  for (const crate of readdirSync(records).filter((it) => it.startsWith('slicescope'))) {
    rmSync(join(records, crate), { recursive: true });
  }
  const from = ['--locked', '--git', pathToFileURL(clone).href, 'slicescope'];
  run('cargo', ['install', ...from, ...flags, '--root', join(installs, name)], env);
}

removeSources();
renameSync(built, kept);
const places = {
  SLICESCOPE_INSTALLS: installs,
  SLICESCOPE_APP: join(installs, 'deb', 'usr', 'bin', 'slicescope-desktop'),
};
for (const tests of [['e2e/installs'], ['e2e/desktop', '--grep', '@main']]) {
  runPackage('@playwright/test', 'playwright', ['test', '--config', ...tests], places);
}
