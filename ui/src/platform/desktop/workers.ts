// The native core's processes, which stand where a browser has Web Workers.

import { Channel, invoke } from '@tauri-apps/api/core';
import type { Reply, StartWorker } from '../../core/client.svelte';
import type { CryptResult } from '../../generated/protocol';
import type { Desktop } from '../platform';

type Line = Reply | { instructions: number } | { so_far: CryptResult };
type Message = { line: string } | { died: string };

interface Process {
  order(command: string, fields: object): void;
  end(): void;
}

function start(online: (line: Line) => void, ondeath: (why: string) => void): Process {
  const messages = new Channel<Message>((message) =>
    'line' in message ? online(JSON.parse(message.line) as Line) : ondeath(message.died),
  );
  const started = invoke<number>('start_worker', { messages });
  // Commands may overtake one another, so each waits for the last.
  let sent: Promise<unknown> = Promise.resolve();
  const order = (command: string, fields: object): void => {
    sent = sent
      .then(async () => invoke(command, { id: await started, ...fields }))
      .catch((why: unknown) => ondeath(`${why}`));
  };
  return { order, end: () => order('stop_worker', {}) };
}

export function nativeWorker(protocol: 'simulator' | 'backends'): StartWorker {
  return (on) => {
    const { order, end } = start((line) => {
      if ('instructions' in line) on.progress(line);
      else if (!('so_far' in line)) on.reply(line);
    }, on.death);
    return { post: (request) => order('ask', { protocol, request }), end };
  };
}

/** From disk to disk, in a process of its own. The bytes never reach the window. */
export const cryptFile: Desktop['cryptFile'] = ({ spec, input, output }, onprogress, cancel) => {
  return new Promise((resolve) => {
    let isOver = false;
    const finish: typeof resolve = (answer) => {
      if (!isOver) end();
      isOver = true;
      resolve(answer);
    };
    const { order, end } = start(
      (line) => {
        if ('so_far' in line && !isOver) onprogress(line.so_far);
        else if ('Ok' in line) finish({ result: line.Ok.result as CryptResult });
        else if ('Err' in line) finish({ error: line.Err });
      },
      (why) => finish({ error: { message: `the job stopped: ${why}`, hint: 'nothing was saved' } }),
    );
    cancel.onabort = () => finish({ error: { kind: 'cancelled', message: 'cancelled' } });
    order('crypt_file', { spec: JSON.stringify(spec), input: input.path, output });
  });
};
