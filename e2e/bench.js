// Times the production build in Chromium: how soon it is usable, and how soon a step is drawn.

import { chromium } from '@playwright/test';
import { findChromium } from '../scripts/lib/system.js';
import { serve } from './serve.js';

const LOADS = 7;
const STEPS = 400;

function summary(name, samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
  console.log(`${name.padEnd(46)} median ${at(0.5)} ms, 95% ${at(0.95)} ms, worst ${at(1)} ms`);
}

/**
 * Runs in the page. Each sample is the time from the click until the DOM has changed, plus the
 * main thread's time for the frame that shows it. The wait for that frame to begin is left out.
 */
async function timeClicks({ name, count }) {
  const [button, status] = [`[aria-label="${name}"]`, '[role=status]'].map((selector) =>
    document.querySelector(selector),
  );
  const samples = [];
  while (samples.length < count) {
    const clicked = performance.now();
    await new Promise((changed) => {
      const observer = new MutationObserver(() => changed(observer.disconnect()));
      observer.observe(status, { subtree: true, characterData: true });
      button.click();
    });
    const updating = performance.now() - clicked;
    const drawing = await new Promise((drawn) =>
      requestAnimationFrame(() => {
        const [began, { port1, port2 }] = [performance.now(), new MessageChannel()];
        port1.onmessage = () => drawn(performance.now() - began);
        port2.postMessage(null);
      }),
    );
    samples.push(updating + drawing);
    await new Promise((rested) => setTimeout(rested, 30));
  }
  return samples;
}

const { url, close } = await serve();
const browser = await chromium.launch({ executablePath: findChromium() });
console.log(`Chromium ${browser.version()}, headless, 1280x720`);

const loads = [];
let page;
while (loads.length < LOADS) {
  await page?.close();
  page = await browser.newPage();
  await page.addInitScript(() => {
    window.usable = new Promise((resolve) => {
      const check = () => document.querySelector('[role=status]') && resolve(performance.now());
      new MutationObserver(check).observe(document, { subtree: true, childList: true });
    });
  });
  await page.goto(url);
  loads.push(await page.evaluate(() => window.usable));
}
summary('navigation until usable, cold cache', loads);

for (const core of ['cortex-m3', 'rv32i']) {
  await page.getByLabel('Core').selectOption(core);
  await page.getByRole('heading', { name: core }).waitFor();
  for (const name of ['Step', 'Back']) {
    summary(`${name}, ${core}`, await page.evaluate(timeClicks, { name, count: STEPS }));
  }
  summary(
    `Next SWAPMOVE, ${core}`,
    await page.evaluate(timeClicks, { name: 'Next SWAPMOVE', count: 9 }),
  );
}
await browser.close();
close();
