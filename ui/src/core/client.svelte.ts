// The page's end of the protocol: a worker that is started when needed, and again if it dies.

import { untrack } from 'svelte';
import type { Error as CoreError } from '../generated/protocol';

export type Bytes = Uint8Array<ArrayBuffer>;
export type Problem = Pick<CoreError, 'message'> & Partial<CoreError>;
/** Either the result or the core's own account of what is wrong. */
export type Answer<T> =
  { result: T; bytes?: Bytes; error?: undefined } | { result?: undefined; error: Problem };

export type Reply = { Ok: { result: unknown }; bytes?: Bytes } | { Err: Problem };

interface Worker {
  post(json: string, bytes?: Bytes): void;
  end(): void;
}
/** Starts a Web Worker, or a process of the desktop app. */
export type StartWorker = (on: {
  reply: (reply: Reply) => void;
  progress: (progress: { instructions: number }) => void;
  death: (why: string) => void;
}) => Worker;

interface Tagged {
  type: string;
}
type ResultOf<Response, Type> = Response extends { type: Type; result: infer T } ? T : never;

/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 250;
const CANCELLED: Problem = { kind: 'cancelled', message: 'cancelled' };

export class Client<Request extends Tagged, Response extends Tagged> {
  /** Set while an answer is slow in coming. */
  progress: { instructions: number } | undefined = $state.raw();
  /** Counts the workers that have ended. What one had open has ended with it. */
  life: number = $state(0);
  /** Counts those that ended unasked, and with no request to blame. */
  deaths: number = $state(0);

  readonly #start: StartWorker;
  readonly #name: string;
  #worker: Worker | undefined;
  /** Replies come in the order of the requests. */
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #closed = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(start: StartWorker, name = 'the simulator') {
    this.#start = start;
    this.#name = name;
  }

  async ask<R extends Request>(
    request: R,
    bytes?: Bytes,
  ): Promise<Answer<ResultOf<Response, R['type']>>> {
    if (this.#closed) return { error: CANCELLED };
    const reply = await new Promise<Reply>((settle) => {
      if (this.#waiting.push(settle) === 1) this.#awaitNext();
      (this.#worker ??= this.#begin()).post(JSON.stringify(request), bytes);
    });
    if ('Err' in reply) return { error: reply.Err };
    return { result: reply.Ok.result as ResultOf<Response, R['type']>, bytes: reply.bytes };
  }

  /**
   * Ends the worker, which is the only way to interrupt one on a plain static server. Every
   * request under way fails as `cancelled`, and the next one starts a new worker.
   */
  cancel(): void {
    this.#end(CANCELLED);
  }

  /** Cancels for good. */
  close(): void {
    this.cancel();
    this.#closed = true;
  }

  #begin(): Worker {
    const worker: Worker = this.#start({
      reply: (reply) => {
        if (this.#worker !== worker) return;
        this.#waiting.shift()?.(reply);
        this.#awaitNext();
      },
      progress: (progress) => {
        if (this.#worker === worker && this.progress) this.progress = progress;
      },
      death: (why) => {
        if (this.#worker !== worker) return;
        const wasIdle = this.#waiting.length === 0;
        const hint = 'your edits are safe, and it starts again with your next action';
        this.#end({ kind: 'unavailable', message: `${this.#name} stopped: ${why}`, hint });
        if (wasIdle) this.deaths += 1;
      },
    });
    return worker;
  }

  #awaitNext(): void {
    clearTimeout(this.#timer);
    if (this.#waiting.length > 0) {
      this.#timer = setTimeout(() => (this.progress = { instructions: 0 }), QUIET_MS);
    } else {
      this.progress = undefined;
    }
  }

  #end(problem: Problem): void {
    if (!this.#worker) return;
    this.#worker.end();
    this.#worker = undefined;
    untrack(() => (this.life += 1));
    for (const settle of this.#waiting.splice(0)) settle({ Err: problem });
    this.#awaitNext();
  }
}
