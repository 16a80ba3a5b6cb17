// `npm run package`: the desktop app and the command line as one installer, in
// target/desktop/release/bundle. On Linux that is a .deb.

import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DESKTOP_ENV, buildDesktop } from './lib/desktop.js';
import { installerNotices } from './lib/notices.js';
import { exe, fail, output, root, runPackage, targetDir } from './lib/shell.js';

/** @type {Record<string, string>} */
const KINDS = { linux: 'deb', darwin: 'dmg', win32: 'nsis' };
const COMPLETIONS = {
  bash: '/usr/share/bash-completion/completions/slicescope',
  zsh: '/usr/share/zsh/vendor-completions/_slicescope',
  fish: '/usr/share/fish/vendor_completions.d/slicescope.fish',
};

const kind = KINDS[process.platform] ?? fail(`Tauri has no installer for ${process.platform}`);
const { worker } = buildDesktop();

const staging = join(targetDir, 'package');
for (const old of [staging, join(DESKTOP_ENV.CARGO_TARGET_DIR, 'release', 'bundle')]) {
  rmSync(old, { recursive: true, force: true });
}
mkdirSync(staging);

/**
 * @param {string} name
 * @param {string} text
 * @returns {string} Its path.
 */
function stage(name, text) {
  writeFileSync(join(staging, name), text);
  return join(staging, name);
}

// Tauri finds a program that ships beside the window by the target's name.
const host = output('rustc', ['--print', 'host-tuple'])?.trim() ?? fail('rustc does not run');
copyFileSync(worker, join(staging, `slicescope-${host}${exe}`));

const licence = stage('copyright', installerNotices(host));
/** @type {Record<string, string>} */
const files = { '/usr/share/doc/slicescope/copyright': licence };
for (const [shell, path] of Object.entries(COMPLETIONS)) {
  files[path] = stage(shell, output(worker, ['completions', shell]) ?? fail(`no ${shell} script`));
}
const bundle = {
  active: true,
  externalBin: [join(staging, 'slicescope')],
  licenseFile: licence,
  linux: { deb: { files, section: 'devel', recommends: ['libvulkan1'] } },
};
const config = stage('bundle.json', JSON.stringify({ bundle }));
const env = { ...DESKTOP_ENV, TAURI_APP_PATH: join(root, 'desktop') };
runPackage('@tauri-apps/cli', 'tauri', ['bundle', '--bundles', kind, '--config', config], env);
