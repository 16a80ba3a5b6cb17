// The Web Worker in which the Rust core runs.

import init, { Workbench } from '../../generated/wasm/simulator';
import { send, serve } from './serve';

serve(init().then(() => new Workbench((instructions: number) => send({ instructions }))));
