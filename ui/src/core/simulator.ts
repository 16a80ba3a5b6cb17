// A simulator for a component's own use.

import { platform } from '#platform';
import { onDestroy } from 'svelte';
import type { Request, Response } from '../generated/protocol';
import { Client } from './client.svelte';

export type Simulator = Client<Request, Response>;

/** Call it while a component starts. The worker, and its memory, end with the component. */
export function useSimulator(part: 'simulator' | 'lessons' = 'simulator'): Simulator {
  const simulator: Simulator = new Client(platform.workers[part]);
  onDestroy(() => simulator.close());
  return simulator;
}
