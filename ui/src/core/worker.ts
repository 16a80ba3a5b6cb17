// The Web Worker in which the Rust core runs. It answers each message in turn.

import init, { Workbench } from '../generated/wasm/slicescope_wasm';

const workbench: Promise<Workbench> = init().then(() => new Workbench());
let queue: Promise<void> = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<string>): void => {
  queue = queue
    .then(async () => self.postMessage(await (await workbench).handle(data)))
    .catch((error: unknown) => self.reportError(error));
};
