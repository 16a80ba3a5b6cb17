// The Web Worker in which the CPU and WebGPU back ends run.

import { serve } from './serve';
import init, { Backends } from '../../generated/wasm/backends';

serve(init().then(() => new Backends()));
