// The real window on a screen of its own, with a home folder of its own. A test fails if the page
// raises an error or offends its content security policy.

import { test as base, expect } from '@playwright/test';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DESKTOP_ENV } from '../../scripts/lib/desktop.js';
import { root } from '../../scripts/lib/shell.js';
import { Session } from './webdriver.js';

const APP =
  process.env.SLICESCOPE_APP ?? join(DESKTOP_ENV.CARGO_TARGET_DIR, 'debug', 'slicescope-desktop');

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => `${server.address().port}`);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function descendants(pid) {
  try {
    const lists = readdirSync(`/proc/${pid}/task`).map((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8'),
    );
    return (lists.join(' ').match(/\d+/g) ?? []).flatMap((it) => [+it, ...descendants(it)]);
  } catch {
    return [];
  }
}

class App extends Session {
  constructor(port, { env, folder, driver }) {
    super(`http://127.0.0.1:${port}`);
    Object.assign(this, { env, folder, driver });
  }

  async open() {
    await expect(() => this.start(APP)).toPass({ timeout: 60_000 });
    await this.shows('Benchmarks');
    await this.evaluate(() => {
      window.troubles = [];
      const note = (it) =>
        window.troubles.push(it.message ?? `${it.reason ?? it.violatedDirective}`);
      for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation']) {
        addEventListener(type, note);
      }
    });
  }

  /** Gives them once. */
  troubles() {
    return this.evaluate(() => window.troubles.splice(0));
  }

  /** Writes a file into the test's folder, and gives its path. */
  write(name, contents) {
    writeFileSync(join(this.folder, name), contents);
    return join(this.folder, name);
  }

  /** The ids of the processes that do this window's work. */
  workers() {
    const command = (pid) => spawnSync('cat', [`/proc/${pid}/cmdline`]).stdout;
    return descendants(this.driver.pid).filter((pid) => command(pid).includes('--desktop-worker'));
  }

  #xdotool(...words) {
    return `${spawnSync('xdotool', words.map(String), { env: this.env }).stdout}`.trim();
  }

  #window(title) {
    return this.#xdotool('search', '--onlyvisible', '--name', `^${title}$`).split('\n')[0];
  }

  /** Types a path into the system's dialog of that title. */
  async answer(title, path) {
    await expect.poll(() => this.#window(title), title).toBeTruthy();
    await expect(async () => {
      const dialog = this.#window(title);
      if (!dialog) return;
      this.#xdotool('mousemove', '--window', dialog, 200, 200, 'windowfocus', '--sync', dialog);
      this.#xdotool('key', 'ctrl+l', 'ctrl+a', 'type', '--delay', 5, path);
      await sleep(500);
      this.#xdotool('key', 'Return');
      await expect.poll(() => this.#window(title), { timeout: 5000 }).toBeFalsy();
    }).toPass();
  }

  /** Drags a file out of another program's window and into this one, with the mouse. */
  async drop(path) {
    const program = join(this.folder, '..', 'drag-source');
    const flags = `${execFileSync('pkg-config', ['--cflags', '--libs', 'gtk+-3.0'])}`.match(/\S+/g);
    execFileSync('cc', [join(import.meta.dirname, 'drag-source.c'), '-o', program, ...flags]);
    const source = spawn(program, [path], { env: this.env });
    try {
      await expect.poll(() => this.#window('drag-source')).toBeTruthy();
      await expect(async () => {
        this.#xdotool('mousemove', '--window', this.#window('drag-source'), 20, 20, 'mousedown', 1);
        for (let x = 1380; x >= 600; x -= 60) this.#xdotool('sleep', 0.1, 'mousemove', x, 400);
        this.#xdotool('sleep', 0.5, 'mouseup', 1);
        await expect.poll(() => source.exitCode, { timeout: 5000 }).toBe(0);
      }).toPass();
    } finally {
      source.kill();
    }
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  app: async ({}, use, info) => {
    const home = mkdtempSync(join(tmpdir(), 'slicescope-'));
    const folder = join(home, 'work');
    mkdirSync(folder);
    const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1500x900x24']);
    const [display] = await once(screen.stdout, 'data');
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^XDG_/.test(name))),
      HOME: home,
      DISPLAY: `:${parseInt(display)}`,
      GDK_BACKEND: 'x11',
      NO_AT_BRIDGE: '1',
    };
    const [port, native] = await freePorts(2);
    const ports = ['--port', port, '--native-port', native];
    const options = { env, cwd: folder, detached: true, stdio: 'ignore' };
    const driver = spawn(join(root, '.tools/bin/tauri-driver'), ports, options);
    const app = new App(port, { env, folder, driver });
    try {
      await app.open();
      await use(app);
      writeFileSync(info.outputPath('end.png'), await app.screenshot());
      expect(await app.troubles()).toEqual([]);
      await app.end();
    } finally {
      process.kill(-driver.pid, 'SIGKILL');
      screen.kill();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    }
  },
});
