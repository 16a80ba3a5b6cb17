// `npm run desktop`: builds the desktop app and starts it.

import { buildDesktop } from './lib/desktop.js';
import { run } from './lib/shell.js';

run(buildDesktop().window, []);
