// `scripts/check-installs.js` makes the installs that these tests run.

import page from '../playwright.config.js';

export default { ...page, testDir: '.', outputDir: '../../test-results/installs' };
