// Two runs of one program, compared by the core, and a window of their steps.

import type { Client, Problem } from '../core/client';
import { coalesced } from '../core/coalesced';
import type { DiffResult, Target, TraceRow } from '../generated/protocol';

export const WINDOW_STEPS = 20;

/** How many steps before a divergence the window opens. */
const LEAD_STEPS = 7;

interface Shown {
  diff: DiffResult;
  targets: [Target, Target];
  from: number;
  rows: [TraceRow[], TraceRow[]];
}

/** `first` with the inputs that the core gives as `key=HEX` and `input=HEX`. */
function withInputs(first: Target, inputs: string[]): Target {
  if (!('catalog' in first.program)) return first;
  const named = Object.fromEntries(inputs.map((input) => input.split('=')));
  return { ...first, program: { catalog: { ...first.program.catalog, ...named } } };
}

export class Comparison {
  shown: Shown | undefined = $state.raw();
  problem: Problem | undefined = $state.raw();

  readonly #client: Client;
  #wanted: { target: Target; other: string[] } | undefined;
  #from = 0;

  constructor(client: Client) {
    this.#client = client;
  }

  readonly #sync = coalesced(async () => {
    const compared = (await this.#compare()) ?? this.shown;
    if (!compared) return;
    const from = this.#from;
    const window = async (target: Target): Promise<TraceRow[]> =>
      (await this.#client.ask({ type: 'trace', target, from, count: WINDOW_STEPS })).result ?? [];
    const rows = await Promise.all([window(compared.targets[0]), window(compared.targets[1])]);
    this.shown = { ...compared, from, rows };
  });

  async #compare(): Promise<Pick<Shown, 'diff' | 'targets'> | undefined> {
    const wanted = this.#wanted;
    if (!wanted) return undefined;
    this.#wanted = undefined;
    const { result: diff, error } = await this.#client.ask({ type: 'diff', ...wanted });
    this.problem = error;
    if (!diff) return undefined;
    this.#from = Math.max(0, diff.first && !diff.first.in_setup ? diff.first.step - LEAD_STEPS : 0);
    return { diff, targets: [wanted.target, withInputs(wanted.target, diff.runs[1].inputs)] };
  }

  compare(target: Target, other: string[]): void {
    this.#wanted = { target, other };
    this.#sync();
  }

  scrollTo(step: number): void {
    this.#from = step;
    this.#sync();
  }
}
