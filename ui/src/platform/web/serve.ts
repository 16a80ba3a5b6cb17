// A worker's end of the protocol. It answers each message in turn.

import type { Bytes } from '../../core/client.svelte';

/** A request or a reply as JSON. Bytes that go with a request are moved there and back, uncopied. */
export type Parcel = string | { json: string; bytes: Bytes };
/** A reply, how far the work has got, or a lock that is held until the worker ends. */
export type WorkerMessage = Parcel | { instructions: number } | { lock: string };

export interface Handler {
  handle(request: string, bytes?: Bytes): Promise<string> | string;
}

export function send(message: WorkerMessage): void {
  self.postMessage(message);
}

export function post(
  to: { postMessage(parcel: Parcel, options: StructuredSerializeOptions): void },
  json: string,
  bytes?: Bytes,
): void {
  to.postMessage(bytes ? { json, bytes } : json, { transfer: bytes ? [bytes.buffer] : [] });
}

export function unpack(parcel: Parcel): { json: string; bytes?: Bytes } {
  return typeof parcel === 'string' ? { json: parcel } : parcel;
}

export function serve(handler: Promise<Handler>): void {
  let queue: Promise<void> = Promise.resolve();
  self.onmessage = ({ data }: MessageEvent<Parcel>): void => {
    const { json, bytes } = unpack(data);
    queue = queue
      .then(async () => post(self, await (await handler).handle(json, bytes), bytes))
      .catch((error: unknown) => self.reportError(error));
  };
  // A worker that the browser kills raises no event, but it does lose its locks.
  if ('locks' in navigator) {
    const lock = crypto.randomUUID();
    void navigator.locks.request(lock, () => new Promise<never>(() => send({ lock })));
  }
}
