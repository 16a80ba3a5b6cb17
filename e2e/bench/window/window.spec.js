// How quickly the desktop app's window answers, at rest and while every core searches for a key.

import { test } from '../../desktop/app.js';

/** Runs in the window: the milliseconds between frames, sorted. */
async function frames() {
  const times = [await new Promise(requestAnimationFrame)];
  while (times.at(-1) - times[0] < 5000) times.push(await new Promise(requestAnimationFrame));
  return times
    .slice(1)
    .map((time, index) => time - times[index])
    .sort((a, b) => a - b);
}

/** Runs in the window: the milliseconds from a click on Step until the next step is shown, sorted. */
async function steps() {
  const times = [];
  const status = document.querySelector('[aria-label=Controls] [role=status]');
  while (times.length < 41) {
    const shown = new Promise((done) =>
      new MutationObserver(done).observe(status, { subtree: true, characterData: true }),
    );
    const start = performance.now();
    document.querySelector('[aria-label=Step]').click();
    await shown;
    times.push(performance.now() - start);
    await new Promise((rested) => setTimeout(rested, 100));
  }
  return times.sort((a, b) => a - b);
}

function report(what, times) {
  const [median, worst] = [times[times.length >> 1], times.at(-1)].map(Math.round);
  console.log(`${what}:`.padEnd(36), `median ${median} ms, worst ${worst} ms`);
}

test('the window', async ({ app }) => {
  await app.click('Debug');
  await app.shows('Step 0 of');
  report('a step, portable', await app.evaluate(steps));
  await app.set('Engine', 'unicorn');
  await app.shows('· Unicorn');
  report('a step, Unicorn', await app.evaluate(steps));

  await app.click('GPU');
  await app.click('CPU');
  await app.set('Unknown bits', 56);
  await app.shows(/(\? ?){14}/);
  report('between frames, at rest', await app.evaluate(frames));
  await app.click('Search');
  await app.shows('Searching…');
  report('between frames, during a search', await app.evaluate(frames));
});
