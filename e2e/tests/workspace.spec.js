// What the page stores and shares: no link, tab or fault may lose an edit.

import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { editor, expectStep, field, openDebug, region, writeFunction } from './debug.js';
import { follow, openWorkspace, packed } from './links.js';
import {
  button,
  downloaded,
  expectAccessible,
  fixture,
  goTo,
  shareLink,
  test,
} from './workbench.js';

const KEY = 'slicescope.workspace';
const sample = (name) => readFileSync(fixture(`workspaces/${name}`), 'utf8');
const stored = (page) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)), KEY);
const linked = async (page) =>
  `${inflateSync(Buffer.from((await shareLink(page)).split('=')[1], 'base64url'))}`;
const aside = (page) => page.getByRole('group', { name: 'Work set aside' });

async function write(page, comment) {
  await openDebug(page);
  await writeFunction(page, `bx lr // ${comment}`);
  await expect.poll(async () => JSON.stringify(await stored(page))).toContain(comment);
}

/** A new tab, which finds `text` in the browser's storage. */
async function startWith(page, text) {
  const [url, other] = [page.url(), await page.context().newPage()];
  await page.close({ runBeforeUnload: true });
  await other.addInitScript(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
  await other.goto(url);
  return other;
}

test('a stored workspace of format 1 opens whole', async ({ page }) => {
  const text = sample('format-1.json');
  const other = await startWith(page, text);
  await expectStep(other, 2);
  await expect(editor(other)).toContainText('größer');
  await expect.poll(async () => (await stored(other)).writer).not.toBe('sample');
  expect(await stored(other)).toMatchObject({ ...JSON.parse(text), writer: expect.any(String) });
});

test('a link of format 1 opens whole, even as mail has broken it', async ({ page }) => {
  const digits = sample('format-1.link').trim().replace('#share=', '');
  await follow(page, `${digits.slice(0, 70)}%0D%0A${digits.slice(70)}).`);
  await expectStep(page, 2);
  await expect(page.locator('.cm-breakpoint')).toHaveCount(1);
  await button(page, 'Result').click();
  await expect(region(page, 'Result')).toContainText('0x0000002a');
});

test('a damaged link gives a message and changes nothing', async ({ page }) => {
  await write(page, 'precious');
  const good = (await shareLink(page)).split('=')[1];
  for (const [digits, message] of [
    [good.slice(0, -9), 'cut short or damaged'],
    ['<img src=x>', 'cut short or damaged'],
    ['', 'cut short or damaged'],
    [packed(' '.repeat(20e6)), 'cut short or damaged'],
    [packed('{"version": 2}'), 'format 2, from a newer Slicescope'],
    [packed('{"version": 1, "debug": {"step": -1}}'), 'damaged at debug.step'],
  ]) {
    await follow(page, digits);
    await expect(page.getByRole('alert')).toContainText(message);
    await expect(editor(page)).toContainText('precious');
    await button(page, 'Dismiss').click();
  }
});

test('a link sets other work aside, and gives away only what is shown', async ({ page }) => {
  await write(page, 'precious');
  const files = [{ name: 'theirs.S', content: { text: '.thumb\nf: bx lr // theirs' } }];
  await openWorkspace(page, { area: 'debug', program: { kind: 'own', own: { files } } });
  await expect(editor(page)).toContainText('theirs');
  await page.reload();
  await expect(aside(page)).toContainText('mine.S');
  await expectAccessible(page);
  await button(page, 'Bring it back').click();
  await expect(editor(page)).toContainText('precious');
  await expect(aside(page)).toContainText('theirs.S');

  await field(page, 'Program').selectOption('gift-64');
  const shared = await linked(page);
  expect(shared).toContain('gift-64');
  expect(shared).not.toContain('precious');
});

test('a link has no edit of another routine, and no key that is out of sight', async ({ page }) => {
  const edits = ['aes/ghash.S', 'gift/gift64.S'].map((name) => ({
    name,
    content: { text: `// my ${name}` },
  }));
  await openWorkspace(page, {
    area: 'debug',
    program: { catalog: { name: 'ghash/table' }, edits },
  });
  expect(JSON.parse(await linked(page)).program.edits).toEqual([edits[0]]);

  const search = { source: 'own', own: { key: 'c0ffee' } };
  await openWorkspace(page, { area: 'gpu', gpu: { search } });
  expect(await linked(page)).toContain('c0ffee');
  await button(page, 'Encrypt a file').click();
  expect(await linked(page)).not.toContain('c0ffee');
});

test('only the work that a link replaces is set aside, and only that comes back', async ({
  page,
}) => {
  await write(page, 'precious');
  const edits = [{ name: 'aes/ghash.S', content: { text: '// theirs' } }];
  const catalog = { name: 'ghash/table' };
  await openWorkspace(page, { area: 'debug', program: { catalog, edits } });
  await expect(field(page, 'Program')).toHaveValue('ghash');
  await expect(aside(page)).toHaveCount(0);

  await openWorkspace(page, { area: 'debug', program: { catalog } });
  await expect(aside(page)).toContainText('work on ghash.S was');
  await field(page, 'Program').selectOption('Your own code');
  await expect(editor(page)).toContainText('precious');
  await editor(page).press('ControlOrMeta+End');
  await page.keyboard.type('// newer');
  await button(page, 'Bring it back').click();
  await expect(aside(page)).toHaveCount(0);
  const { program } = await stored(page);
  expect(program.edits).toEqual(edits);
  expect(program.own.files[0].content.text).toContain('newer');

  const own = { ...program.own, args: ['out:4'] };
  await openWorkspace(page, { area: 'debug', program: { kind: 'own', own } });
  await expect(aside(page)).toContainText('work on mine.S was');
});

test('own code gets its core back after a routine, whose witness it forgets', async ({ page }) => {
  const files = [{ name: 'mine.S', content: { text: '.global f\nf: ret' } }];
  const program = { kind: 'own', own: { files, args: ['secret:1'] }, core: 'rv32i' };
  await openWorkspace(page, { area: 'debug', program, debug: { secrets: ['0=07'] } });
  const witness = page.getByRole('note', { name: 'Witness' });
  await expect(witness).toBeVisible();
  await goTo(page, 'Learn');
  await button(page, 'Open in Debug').click();
  await expect(field(page, 'Core')).toHaveValue('cortex-m3');
  await expect(witness).toHaveCount(0);
  await field(page, 'Program').selectOption('Your own code');
  await expect(field(page, 'Core')).toHaveValue('rv32i');
});

test('two tabs keep their own edits', async ({ page }) => {
  await write(page, 'first');
  const other = await page.context().newPage();
  await other.goto(page.url());
  await editor(other).press('ControlOrMeta+End');
  await other.keyboard.type('// second');
  await expect.poll(async () => JSON.stringify(await stored(other))).toContain('second');
  await other.close();

  await button(page, 'Step').click();
  await page.reload();
  await expect(editor(page)).not.toContainText('second');
  await button(page, 'Bring it back').click();
  await expect(editor(page)).toContainText('second');
});

test('bringing work back keeps what its tab has written since', async ({ page }) => {
  await write(page, 'first');
  const other = await page.context().newPage();
  await other.goto(page.url());
  const append = async (text) => {
    await editor(other).press('ControlOrMeta+End');
    await other.keyboard.type(`// ${text}`);
    await expect.poll(async () => JSON.stringify(await stored(other))).toContain(text);
  };
  await append('second');
  await button(page, 'Step').click();
  await expect(aside(page)).toHaveCount(1);
  await append('third');
  await other.close();
  await button(page, 'Bring it back').click();
  await expect(editor(page)).toContainText('second');
  await expect(editor(page)).not.toContainText('third');
  const asides = await page.evaluate(() =>
    Object.entries(localStorage).filter(([key]) => key.startsWith('slicescope.aside.')),
  );
  expect(`${asides}`).toContain('third');
});

test('stored text that cannot be read is kept as it is', async ({ page }) => {
  const text = '{"version": 7, "program": "from the future"}';
  const other = await startWith(page, text);
  expect(`${await downloaded(other, button(aside(other), 'Download'))}`).toBe(text);
});

test('a browser that stores nothing says so, and still works', async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await page.reload();
  await openDebug(page);
  await expect(page.getByRole('alert')).toContainText('a reload or a restart would lose it');
});

test('the chosen theme outlasts a reload', async ({ page }) => {
  await button(page, 'Dark theme').click();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});
