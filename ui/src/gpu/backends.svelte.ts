// The back ends' worker, the devices that it finds, and the one job that it runs at a time.

import { platform } from '#platform';
import { onDestroy } from 'svelte';
import { Client, type Bytes, type Problem } from '../core/client.svelte';
import type { BackendCipher, DeviceChoice, GpuRequest, GpuResponse } from '../generated/protocol';

export interface Device {
  on: DeviceChoice;
  kind: 'GPU' | 'software adapter' | 'CPU';
  name: string;
}

interface Found {
  /** wgpu's. */
  adapters: Device[];
  cuda: Device[];
  cpu: Device;
  /** Why a back end that this platform could have has no device. */
  lacking: { backend: string; reason: string }[];
  ciphers: BackendCipher[];
}

type ResultOf<R extends GpuRequest> = Extract<GpuResponse, { type: R['type'] }>['result'];
/** Asks within a job. A problem does not come back: it ends the job. */
export type Ask = <R extends GpuRequest>(
  request: R,
  bytes?: Bytes,
) => Promise<{ result: ResultOf<R>; bytes?: Bytes }>;

const NAME = 'the back ends’ worker';
const CANCELLED: Problem = { kind: 'cancelled', message: 'cancelled' };

/** As in "measured on …". */
export function described({ kind, name }: Device): string {
  return kind === 'software adapter'
    ? `a software adapter (${name}), not a GPU`
    : `the ${kind} (${name})`;
}

/** A browser's name for wgpu's back end is WebGPU. */
export function backendName(backend: string | null): string {
  if (backend === 'wgpu') return platform.desktop ? 'wgpu' : 'WebGPU';
  return (backend ?? '').toUpperCase();
}

export class Backends {
  /** Undefined until the module has been fetched. */
  found: Found | undefined = $state.raw();
  /** Why it could not be. */
  problem: Problem | undefined = $state.raw();
  /** The job under way. */
  job: string | undefined = $state();

  readonly #client = new Client<GpuRequest, GpuResponse>(platform.workers.backends, NAME);
  #stop: ((problem: Problem) => void) | undefined;
  #closed = false;

  /** A short request outside any job. Cancelling a job does not lose it. */
  async look<R extends GpuRequest>(request: R): Promise<{ result?: ResultOf<R>; error?: Problem }> {
    const { result, error } = await this.#client.ask(request);
    if (error?.kind === 'cancelled' && !this.#closed) return this.look(request);
    return { result: result as ResultOf<R> | undefined, error };
  }

  async find(): Promise<void> {
    this.problem = undefined;
    const [devices, ciphers] = await Promise.all([
      this.look({ type: 'devices' }),
      this.look({ type: 'ciphers' }),
    ]);
    const backends = (devices.result?.backends ?? []).filter(
      ({ name }) => name !== 'cuda' || platform.desktop,
    );
    const devicesOf = (backend: string): Device[] =>
      (backends.find(({ name }) => name === backend)?.devices ?? []).map((device) => ({
        on: { backend, device: device.index },
        kind: backend === 'cpu' ? 'CPU' : device.software ? 'software adapter' : 'GPU',
        name: device.name,
      }));
    const [cpu] = devicesOf('cpu');
    if (!cpu || !ciphers.result) {
      this.problem = devices.error ?? ciphers.error;
      return;
    }
    this.found = {
      adapters: devicesOf('wgpu'),
      cuda: devicesOf('cuda'),
      cpu,
      lacking: backends.flatMap(({ name, reason }) => (reason ? [{ backend: name, reason }] : [])),
      ciphers: ciphers.result,
    };
  }

  /** Gives what ended the job early, if anything did. Once it has ended, `ask` never returns. */
  async run(
    job: string,
    work: (ask: Ask, over: AbortSignal) => Promise<unknown>,
  ): Promise<Problem | undefined> {
    if (this.job !== undefined || this.#closed) return CANCELLED;
    this.job = job;
    const { life } = this.#client;
    const problem = await new Promise<Problem | undefined>((end) => {
      const over = new AbortController();
      const stop = (why: Problem): Promise<never> => {
        over.abort();
        end(why);
        return new Promise(() => undefined);
      };
      const ask: Ask = async (request, given) => {
        if (over.signal.aborted) return stop(CANCELLED);
        if (this.#client.life !== life)
          return stop({ message: `${NAME} stopped`, hint: 'try again' });
        const answer = await this.#client.ask(request, given);
        if (answer.error) return stop(answer.error);
        return {
          result: answer.result as unknown as ResultOf<typeof request>,
          bytes: answer.bytes,
        };
      };
      this.#stop = stop;
      work(ask, over.signal).then(
        () => end(undefined),
        (error: unknown) => stop({ message: error instanceof Error ? error.message : `${error}` }),
      );
    });
    this.job = this.#stop = undefined;
    return problem;
  }

  /** Ends the worker too, which may be in the middle of compiling a kernel. */
  cancel(): void {
    this.#stop?.(CANCELLED);
    this.#client.cancel();
  }

  close(): void {
    this.#closed = true;
    this.cancel();
    this.#client.close();
  }
}

/** Call it while a component starts. The module is fetched now, and the worker ends with it. */
export function useBackends(): Backends {
  const backends = new Backends();
  void backends.find();
  onDestroy(() => backends.close());
  return backends;
}
