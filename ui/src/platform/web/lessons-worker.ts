// The Web Worker in which the guided lessons run.

import { serve } from '../core/serve';
import init, { Lessons } from '../generated/wasm/lessons';

serve(init().then(() => new Lessons()));
