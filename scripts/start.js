// `npm start`: builds the page and serves it on loopback. Further arguments go to Vite, as in
// `npm start -- --port 8000`.

import { buildPage } from './lib/page.js';
import { runPackage } from './lib/shell.js';

buildPage();
const open = process.stdout.isTTY ? ['--open'] : [];
runPackage('vite', 'vite', ['preview', 'ui', ...open, ...process.argv.slice(2)]);
