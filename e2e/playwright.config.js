import { defineConfig } from '@playwright/test';
import { findChromium } from '../scripts/lib/system.js';

export default defineConfig({
  testDir: 'tests',
  outputDir: '../test-results',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: findChromium() },
  },
});
