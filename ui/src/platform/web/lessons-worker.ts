// The Web Worker in which the guided lessons run.

import { serve } from './serve';
import init, { Lessons } from '../../generated/wasm/lessons';

serve(init().then(() => new Lessons()));
