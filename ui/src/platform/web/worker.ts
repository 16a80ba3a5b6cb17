// The page's end of a Web Worker.

import type { StartWorker } from '../../core/client.svelte';
import { post, unpack, type WorkerMessage } from './serve';

export function webWorker(create: () => Worker): StartWorker {
  return (on) => {
    const worker = create();
    worker.onerror = (event: ErrorEvent): void => {
      event.preventDefault();
      on.death(event.message || 'it could not be loaded');
    };
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>): void => {
      if (typeof data === 'string' || 'json' in data) {
        const { json, bytes } = unpack(data);
        on.reply({ ...JSON.parse(json), bytes });
      } else if ('lock' in data) {
        void navigator.locks.request(data.lock, () => on.death('the browser ended it'));
      } else {
        on.progress(data);
      }
    };
    return { post: (json, bytes) => post(worker, json, bytes), end: () => worker.terminate() };
  };
}
