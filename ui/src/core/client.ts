// The page's end of the protocol.

import type { Error as CoreError, Request, Response } from '../generated/protocol';

type Results = { [Each in Response as Each['type']]: Each['result'] };

/** Either the result or the core's own account of what is wrong. */
export type Answer<T> = { result: T; error?: undefined } | { result?: undefined; error: Problem };
export type Problem = Pick<CoreError, 'message' | 'hint' | 'field'>;

type Reply = { Ok: Response } | { Err: Problem };

export class Client {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  /** Replies come in the order of the requests. */
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #failure: Reply | undefined;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<string>): void =>
      this.#waiting.shift()?.(JSON.parse(data) as Reply);
    this.#worker.onerror = (event: ErrorEvent): void => {
      const message = `the simulator stopped: ${event.message || 'it could not be loaded'}`;
      this.#failure = { Err: { message, hint: 'reload the page', field: null } };
      for (const settle of this.#waiting.splice(0)) settle(this.#failure);
    };
  }

  async ask<R extends Request>(request: R): Promise<Answer<Results[R['type']]>> {
    const reply =
      this.#failure ??
      (await new Promise<Reply>((settle) => {
        this.#waiting.push(settle);
        this.#worker.postMessage(JSON.stringify(request));
      }));
    return 'Ok' in reply ? { result: reply.Ok.result as Results[R['type']] } : { error: reply.Err };
  }
}
