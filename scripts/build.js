// `npm run build`: the page as static files in ui/dist.

import { buildPage } from './lib/page.js';

buildPage();
