// Playwright only runs these tests. The window is driven through tauri-driver.

import { defineConfig } from '@playwright/test';

export default defineConfig({
  outputDir: '../../test-results/desktop',
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 40_000 },
  forbidOnly: true,
  reporter: 'list',
});
