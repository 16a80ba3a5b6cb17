import { expect } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from './app.js';

const SUMMARY = '[aria-label=Summary]';
const REGISTERS = '[aria-label=Registers]';
const CHECK = '[aria-label="Constant-time check"]';

const source = (body) => `.syntax unified\n.thumb\n.global f\nf:\n${body}\nbx lr\n`;

async function load(app, path) {
  await app.click('Debug');
  await app.click('Open…');
  await app.answer('Open a program', path);
  await app.shows('Watching');
}

test('it steps a program under Unicorn @main', async ({ app }) => {
  await app.click('Debug');
  await app.shows('Step 0 of');
  await app.set('Engine', 'unicorn');
  await app.shows(/Step 0 of .* · Unicorn/);
  await app.click('Step');
  await app.shows(/Step 1 of .* · Unicorn/);
  await app.shows('Output matches the reference');

  await load(app, app.write('sum.S', source('movs r1, #0x12\nadds r1, #0x30\nlsls r2, r1, #4')));
  await app.shows(/Step 0 of 4 .* · Unicorn/);
  for (const [control, step, register] of [
    ['Step', 1, 'r1 00000012'],
    ['Step', 2, 'r1 00000042'],
    ['Step', 3, 'r2 00000420'],
    ['Back', 2, 'r2 00000000'],
  ]) {
    await app.click(control);
    await app.shows(new RegExp(`Step ${step} of 4 · ${step} cycles? · Unicorn`));
    await app.shows(register, REGISTERS);
  }
  await app.click('Result');
  await app.shows('Engine unicorn');
});

test('a dropped executable is watched, and a rebuild changes its cycles and verdict', async ({
  app,
}) => {
  const elf = join(app.folder, 'fïrm ware.elf');
  const build = (body) => {
    const flags = ['-mcpu=cortex-m3', '-nostdlib', '-g', '-e', 'f', '-o', elf];
    execFileSync('arm-none-eabi-gcc', [app.write('f.S', source(body)), ...flags]);
  };
  const cycles = async () => parseInt(await app.text(SUMMARY));
  build('ldrb r1, [r0]');
  await app.drop(elf);
  await app.shows('Watching');
  await app.click('Add an argument');
  await app.shows('Step 0 of 2');
  const before = await cycles();
  build('ldrb r1, [r0]\nadds r1, #1\nadds r1, #1');
  await expect.poll(cycles).toBe(before + 2);

  await app.click('Compare');
  await app.shows('Clean.', CHECK);
  rmSync(elf);
  await app.shows('what is here is an earlier fïrm ware.elf');
  build('ldrb r1, [r0]\nlsrs r1, #4\nldrb r1, [r0, r1]');
  await app.shows('Leak.', CHECK);
  await app.shows('ldrb r1, [r0, r1]');
  expect(await app.text()).not.toContain('an earlier');

  await expect.poll(() => app.evaluate(() => JSON.stringify(localStorage))).toContain('compare');
  await app.end();
  build('ldrb r1, [r0]');
  await app.open();
  await app.shows('Clean.', CHECK);
});

test('a source brings its includes, and a change on disk loses no edit', async ({ app }) => {
  app.write('body.inc', 'nop\n');
  const path = app.write('main.S', source('#include "body.inc"'));
  await load(app, path);
  await app.shows('Step 0 of 2');
  app.write('body.inc', 'nop\nnop\n');
  await app.shows('Step 0 of 3');

  await app.evaluate(() => {
    const editor = document.querySelector('.cm-content');
    editor.focus();
    getSelection().collapse(editor, 0);
    document.execCommand('insertText', false, '/* mine */');
  });
  await app.shows('body.inc is edited here');
  app.write('body.inc', 'nop\n'.repeat(4));
  await app.shows('body.inc has changed on disk');
  await app.shows('/* mine */');
  await app.click('Save…');
  await app.answer('Save as', join(app.folder, 'kept.S'));
  await app.shows('Saved');
  expect(readFileSync(join(app.folder, 'kept.S'), 'utf8')).toContain('/* mine */');
  await app.click('Load from disk');
  await app.click('OK');
  await app.shows('Step 0 of 5');

  await app.click('Rename');
  await app.set('Answer', 'other.inc');
  await app.click('OK');
  await app.shows('cannot find the file `body.inc`');
  await app.shows('Watching main.S Only here, and not watched: other.inc');
});

test('every area works within the content security policy, and so do share links', async ({
  app,
}) => {
  await app.shows('SWAPMOVE');
  await app.click('PNG');
  await app.answer('Save as', join(app.folder, 'planes.png'));
  await app.shows('Saved');
  expect(readFileSync(join(app.folder, 'planes.png')).toString('latin1', 1, 4)).toBe('PNG');
  await app.click('Benchmarks');
  await app.shows(/simulated[^]*speedy-7-192/);
  await app.click('Compare');
  await app.shows('Clean.', CHECK);
  await app.click('Debug');
  await app.click('Result');
  await app.shows('After the whole run');
  const style = () => getComputedStyle(document.querySelector('.cm-scroller')).display;
  expect(await app.evaluate(style)).toBe('flex');

  await app.click('Share');
  await app.shows('Paste it into Open link');
  const link = await app.evaluate(() => document.querySelector('[aria-label=Link]').value);
  await app.click('Close');
  await app.click('Learn');
  await app.click('Open link');
  await app.set('Answer', link);
  await app.click('OK');
  await app.shows('After the whole run');
});

test('the page reaches no file that was not chosen, and runs no script of its own making', async ({
  app,
}) => {
  const path = app.write('private', 'text');
  const refusal = (command, fields) =>
    app.evaluate(
      (command, fields) => window.__TAURI_INTERNALS__.invoke(command, fields).catch(String),
      command,
      fields,
    );
  const notChosen = `${path} was not opened or dropped`;
  expect(await refusal('read_file', { path })).toBe(notChosen);
  expect(await refusal('included_files', { path })).toBe(notChosen);
  expect(await refusal('watch', { files: [{ name: 'a', path }] })).toBe(notChosen);
  expect(await refusal('crypt_file', { id: 0, spec: '', input: path, output: path })).toBe(
    notChosen,
  );
  expect(await refusal('plugin:app|version', {})).toContain('not allowed');

  await app.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'ran = 1' }));
  });
  await expect.poll(() => app.troubles()).toEqual(['script-src-elem']);
  expect(await app.evaluate(() => 'ran' in window)).toBe(false);
});

test('an include is found when it appears, and never taken from another folder unsaid', async ({
  app,
}) => {
  for (const folder of ['lib', 'other']) mkdirSync(join(app.folder, folder));
  app.write('body.inc', '#include "lib/a.inc"\n');
  app.write('lib/a.inc', 'nop\n');
  await load(app, app.write('main.S', source('#include "body.inc"')));
  app.write('lib/a.inc', '#include "b.inc"\n');
  await app.shows('cannot find the file `b.inc`');
  app.write('lib/b.inc', 'nop\n'.repeat(6));
  await app.shows('Step 0 of 7');

  await load(app, app.write('other/main.S', source('nop')));
  // What is loaded is the file as it is when the question has been answered.
  app.write('other/main.S', source('nop\nnop'));
  await app.click('OK');
  await app.shows('Step 0 of 3');
  const rival = app.write('other/body.inc', 'nop\n');
  app.write('other/main.S', source('#include "body.inc"'));
  await app.shows(`includes ${rival}, but the results use`);
});

test('a link’s file is not watched, and one that is brought back is', async ({ app }) => {
  await load(app, app.write('m.S', source('nop')));
  await app.click('Share');
  await app.shows('The files are m.S.');
  const link = await app.evaluate(() => document.querySelector('[aria-label=Link]').value);
  await app.click('Close');
  app.write('m.S', source('nop\nnop'));
  await app.shows('Step 0 of 3');

  await app.click('Open link');
  await app.set('Answer', link);
  await app.click('OK');
  await app.shows(/not watched: m.S.*Step 0 of 2/);
  app.write('m.S', source('nop\nnop\nnop'));
  await app.click('Bring it back');
  await app.shows(/Watching m.S.*Step 0 of 4/);
});

test('a large file is kept beside text that is not Latin-1', async ({ app }) => {
  const text = `${source('nop')}// →\n${`// ${'x'.repeat(996)}\n`.repeat(1900)}`;
  await load(app, app.write('a.S', text));
  await load(app, app.write('b.inc', text));
  const stored = () => app.evaluate(() => localStorage.getItem('slicescope.workspace')?.length);
  await expect.poll(stored).toBeGreaterThan(2 * text.length);
});
