// What WebKitGTK draws otherwise than a browser.

import { expect } from '@playwright/test';
import { test } from './app.js';

/** Runs in the window: the brightest channel of the screenshot, in the middle of each element. */
async function brightness(screenshot, selector) {
  const bytes = Uint8Array.from(atob(screenshot), (letter) => letter.charCodeAt(0));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: innerWidth,
    height: innerHeight,
  }).getContext('2d');
  canvas.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
  return [...document.querySelectorAll(selector)]
    .map((it) => it.getBoundingClientRect())
    .filter(({ width }) => width > 0)
    .map(({ x, y, width, height }) => canvas.getImageData(x + width / 2, y + height / 2, 1, 1))
    .map(({ data }) => Math.max(...data.slice(0, 3)));
}

test('in the dark theme, only what is chosen is lit', async ({ app }) => {
  const lit = async (selector) => {
    const screenshot = (await app.screenshot()).toString('base64');
    const levels = await app.evaluate(brightness, screenshot, selector);
    return [...new Set(levels.map((level) => level > 128))];
  };
  await app.click('Dark theme');
  await app.click('Debug');
  await app.click('Warm');
  await expect.poll(() => lit('[type=checkbox]:checked')).toEqual([true]);
  await expect.poll(() => lit('[type=checkbox]:not(:checked)')).toEqual([false]);
  await app.click('GPU');
  await expect.poll(() => lit('[type=radio]:checked')).toEqual([true]);
  await expect.poll(() => lit('[type=radio]:not(:checked)')).toEqual([false]);
});
