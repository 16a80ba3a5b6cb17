// Text from a user's file stays text in what the page exports.

import { expect } from '@playwright/test';
import { field, openDebug, pick, position } from './debug.js';
import { button, downloaded, test } from './workbench.js';

/** U+202E turns the text after it round. */
const SYMBOL = 'a\u202eb';
const SOURCE = `.syntax unified\n.thumb\n.global f\nf: bx lr // <b>&"\n.data\n${SYMBOL}: .word 1\n`;

test('names are no formula in CSV, and no markup or control in SVG', async ({ page }) => {
  await openDebug(page);
  await pick(page, { name: '=1+2,\u202e.S', mimeType: '', buffer: Buffer.from(SOURCE) });
  await expect(position(page)).toContainText('Step 0 of 1 ');

  await button(page, 'Profile').click();
  const csv = `${await downloaded(page, button(page, 'CSV').last())}`;
  expect(csv).toContain(`"'=1+2,\ufffd.S`);

  await button(page, 'Bit planes').click();
  await field(page, 'Rows').fill(`[${SYMBOL}]`);
  await expect(page.locator('[data-name]')).toHaveCount(1);
  const svg = `${await downloaded(page, button(page, 'SVG'))}`;
  expect(svg).toContain('a\ufffdb');
  expect(csv + svg).not.toContain('\u202e');
});
