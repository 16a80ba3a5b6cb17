// Whoever hosts the page passes other people's code on.

import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { test } from './workbench.js';

test('the page carries the notices of its crates and packages, and no GPL code', () => {
  const notices = readFileSync(new URL('../../ui/dist/licences.md', import.meta.url), 'utf8');
  expect(notices).toContain(readFileSync(new URL('../../LICENSE', import.meta.url), 'utf8'));
  expect(notices).toContain('## svelte');
  for (const crate of ['gimli', 'serde_json', 'wasm-bindgen', 'wgpu']) {
    expect(notices).toMatch(new RegExp(`^  ${crate} v.*MIT`, 'm'));
    expect(notices).toMatch(new RegExp(`^==== (.*, )?${crate}(,|$)`, 'm'));
  }
  expect(notices).not.toMatch(/^ {2}\S+ v.*GPL/m);
});
