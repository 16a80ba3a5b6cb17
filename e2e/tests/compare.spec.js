import { expect } from '@playwright/test';
import { VECTOR, button, test } from './workbench.js';

test('bitsliced runs are identical, and the reference diverges at its table', async ({ page }) => {
  await button(page, 'Compare').click();
  await expect(page.getByRole('status')).toContainText('identical');
  const [first, second] = ['First run', 'Second run'].map((name) => page.getByLabel(name));
  await expect(first).toContainText(VECTOR.key);
  await expect(second).not.toContainText(VECTOR.key);

  await page.getByRole('button', { name: 'Try speedy-7-192/reference' }).click();
  await expect(page.getByRole('status')).toContainText(/First divergence at step \d+.*addresses/);
  await expect(page.getByLabel('Verdict')).toContainText(/reference\.S:\d+\s+ldrb/);
  const marked = (run) => run.locator('[aria-current] td').allTextContents();
  const [a, b] = [await marked(first), await marked(second)];
  expect(a.slice(0, 3)).toEqual(b.slice(0, 3));
  expect(a[3]).not.toEqual(b[3]);
});

test('the second run takes its own inputs, and checks them', async ({ page }) => {
  await button(page, 'Compare').click();
  await page.getByLabel('Second key').fill('00');
  await expect(page.getByRole('alert')).toContainText('the key is 1 byte');
  await page.getByLabel('Second key').fill(VECTOR.key);
  await page.getByLabel('Second plaintext').fill(VECTOR.plaintext);
  await expect(page.getByLabel('Verdict')).toContainText('shows nothing');
});
