import { expect } from '@playwright/test';
import { readFileSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { SEARCH } from '../tests/gpu.js';
import { test } from './app.js';

async function saved(app, control, name) {
  const path = join(app.folder, name);
  await app.click(control);
  await app.answer('Save as', path);
  await app.shows(`Saved ${path}`);
  return readFileSync(path, 'utf8');
}

test('it finds a key with a wgpu kernel, and saves the result @main', async ({ app }) => {
  await app.click('GPU');
  await app.click('My own');
  for (const [label, value] of Object.entries(SEARCH)) await app.set(label, value);
  await app.shows('(65,536 keys)');
  await app.click('Search');
  await app.shows('Found the key.');
  const [row] = JSON.parse(await saved(app, 'JSON', 'found.json'));
  expect(row).toMatchObject({ key: 'ff'.repeat(10), backend: 'wgpu', finished: true });
});

test('a long search survives a cancel and the loss of its process', async ({ app }) => {
  const next = async (name) => JSON.parse(await saved(app, 'Checkpoint', name));
  await app.click('GPU');
  await app.click('CPU');
  await app.set('Unknown bits', 56);
  await app.shows(/(\? ?){14}/);
  await app.click('Search');
  await app.shows('Searching…');
  // The window answers while every core is busy.
  await app.click('Launch sweep');
  await app.click('Benchmarks');
  await app.click('GPU');
  await app.click('Key search (running)');
  await app.click('Cancel');
  await app.shows('Stopped.');
  await expect.poll(() => app.workers()).toEqual([]);
  const first = await next('first.json');

  await app.click('Open a checkpoint…');
  await app.answer('Open a checkpoint', join(app.folder, 'first.json'));
  const tried = () => app.text('[aria-label="Key search"] dd');
  const before = await tried();
  await expect.poll(tried).not.toBe(before);
  for (const pid of app.workers()) process.kill(pid, 'SIGKILL');
  await app.shows(/worker stopped: its process ended \(signal: 9/);
  expect(await next('second.json')).not.toEqual(first);
  await app.click('Resume');
  await app.shows('Searching…');

  await app.end();
  await app.open();
  await app.click('Resume the last search');
  await app.shows('Searching…');
});

test('a sweep is saved as far as it got', async ({ app }) => {
  await app.click('GPU');
  await app.click('Launch sweep');
  await app.click('Run the sweep');
  await app.shows(/Timed [1-9]/);
  await app.click('Cancel');
  await app.shows('Stopped after');
  const done = Number(/Stopped after (\d+)/.exec(await app.text())[1]);
  const rows = (await saved(app, 'CSV', 'sweep.csv')).trim().split('\r\n').slice(1);
  expect(rows.map((row) => row.split(',', 2))).toEqual(Array(done).fill(['present-80', 'wgpu']));
});

test('a file is encrypted from disk to disk, and a cancel leaves nothing', async ({ app }) => {
  const encrypt = async (input, output) => {
    await app.click('Choose a file');
    await app.answer('Open a file', input);
    await app.shows(input.split('/').at(-1));
    await app.click('Encrypt…');
    await app.answer('Save as', join(app.folder, output));
  };
  await app.click('GPU');
  await app.click('Encrypt a file');
  await app.set('Cipher', 'present-80');
  await app.set('Mode', 'ecb');
  await app.set('Key', 'ff'.repeat(10));
  await encrypt(app.write('zeros', Buffer.alloc(8000)), 'zeros.enc');
  await app.shows('is saved.');
  expect(readFileSync(join(app.folder, 'zeros.enc'), 'hex')).toBe(SEARCH.Ciphertext.repeat(1000));

  const huge = app.write('huge', '');
  truncateSync(huge, 2 ** 36);
  const kill = () => app.workers().forEach((pid) => process.kill(pid, 'SIGKILL'));
  for (const stop of [() => app.click('Cancel'), kill]) {
    await encrypt(huge, 'huge.enc');
    await app.shows(/MB of .*GB…/);
    await stop();
    await app.shows(/nothing was saved/i);
    await expect.poll(() => readdirSync(app.folder).sort()).toEqual(['huge', 'zeros', 'zeros.enc']);
  }
});
