import { expect, test } from '@playwright/test';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDebug, summary } from '../tests/debug.js';
import { SEARCH, fillSearch } from '../tests/gpu.js';
import { VECTOR, button, fixture, goTo } from '../tests/workbench.js';

const installs = process.env.SLICESCOPE_INSTALLS;

for (const [what, folder, engine] of [
  ['the .deb', 'deb/usr', 'unicorn'],
  ['cargo install', 'unicorn', 'unicorn'],
  ['cargo install without Unicorn', 'portable', 'portable'],
]) {
  test(`the command line from ${what}`, () => {
    const run = (line, code) => {
      const program = join(installs, folder, 'bin', 'slicescope');
      const words = [...line.split(' '), '--json'];
      const { status, stdout, stderr } = spawnSync(program, words, { cwd: installs });
      expect(status, `${line}: ${stderr}`).toBe(code);
      return JSON.parse(stdout);
    };
    const { key, plaintext, ciphertext: output } = VECTOR;
    const ran = run(`run speedy-7-192 --key ${key} --input ${plaintext}`, 0);
    expect(ran).toMatchObject({ output, engine });
    run('run gift-64 --engine unicorn', engine === 'unicorn' ? 0 : 4);

    copyFileSync(fixture('programs/leaks_thumb.S'), join(installs, 'mine.S'));
    const check = 'ct mine.S --core cortex-m3 --arg secret:4 --arg public:256 --entry';
    expect(run(`${check} by_address`, 1).verdict).toBe('leak');
    expect(run(`${check} by_selection`, 0).verdict).toBe('clean');

    const flags = Object.entries(SEARCH).map(([name, hex]) => `--${name.toLowerCase()} ${hex}`);
    for (const backend of ['cpu', 'wgpu']) {
      const found = run(`search present-80 ${flags.join(' ')} --backend ${backend}`, 0);
      expect(found.keys).toEqual(['ff'.repeat(10)]);
    }
  });
}

test('the .deb has completions, a menu entry and the licences', () => {
  const text = (path) => readFileSync(join(installs, 'deb/usr/share', path), 'utf8');
  expect(text('bash-completion/completions/slicescope')).toContain('--declassify');
  expect(text('zsh/vendor-completions/_slicescope')).toContain('#compdef slicescope');
  expect(text('fish/vendor_completions.d/slicescope.fish')).toContain('complete -c slicescope');
  expect(text('applications/Slicescope.desktop')).toContain('Exec=slicescope-desktop');
  expect(text('doc/slicescope/copyright')).toMatch(/unicorn-engine v.*GPL-2\.0/);
});

test('the page, from a sub-path of Python’s static server', async ({ page }) => {
  const words = ['-u', '-m', 'http.server', '0', '--bind', '127.0.0.1'];
  const server = spawn('python3', words, { cwd: installs, stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const [, port] = /port (\d+)/.exec(await once(server.stdout, 'data'));
    await page.goto(`http://127.0.0.1:${port}/page/`);
    await expect(page.getByText('SWAPMOVE').first()).toBeAttached();
    await openDebug(page);
    await expect(summary(page)).toContainText('Output matches the reference');
    await goTo(page, 'Compare');
    await expect(page.getByText('Clean.')).toBeVisible();
    const task = await fillSearch(page);
    await button(task, 'Search').click();
    await expect(task.getByText('Found the key.')).toBeVisible();
  } finally {
    server.kill();
  }
});
