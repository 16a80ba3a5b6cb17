import desktop from '../../desktop/playwright.config.js';

export default { ...desktop, outputDir: '../../../test-results/bench' };
