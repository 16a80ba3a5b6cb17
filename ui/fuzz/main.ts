// `main SECONDS SEED FINDING SEED-FOLDERS...`: mutates the seeds until time is up or one fails.
//
// It has no coverage to steer by. An input that the page takes may be mutated further.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Mutator } from './mutate';
import { fuzz } from './share-links';

const MAX_POOL = 500;
const MAX_BYTES = 1 << 16;

const [seconds, seed, finding = '', ...folders] = process.argv.slice(2);
const paths = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
const seeds: Buffer[] = paths.map((path) => readFileSync(path));
const [mutator, pool] = [new Mutator(Number(seed), seeds), [...seeds]];
let [executions, accepted] = [0, 0];

console.log(`share-links: seed ${seed}`);
for (const bytes of seeds) assert.ok(await fuzz(bytes), `a seed is refused: ${bytes}`);
for (const end = Date.now() + Number(seconds) * 1000; Date.now() < end; executions++) {
  const input = mutator.mutate(mutator.pick(mutator.below(4) === 0 ? seeds : pool));
  try {
    if (!(await fuzz(input))) continue;
  } catch (error) {
    writeFileSync(finding, input);
    throw new Error(`the input in ${finding} fails`, { cause: error });
  }
  accepted += 1;
  if (input.length <= MAX_BYTES) pool[Math.min(pool.length, mutator.below(MAX_POOL))] = input;
}
console.log(`share-links: ${executions} executions, of which ${accepted} were accepted`);
