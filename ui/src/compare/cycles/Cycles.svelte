<!-- The program against another variant, another core or its own shipped code, by cycles. -->
<script lang="ts">
  import { Asked } from '../../core/asked.svelte';
  import type { Answer, Problem } from '../../core/client.svelte';
  import { counted, grouped } from '../../format';
  import type { Listing, RunResult, Target } from '../../generated/protocol';
  import Unanswered from '../../parts/Unanswered.svelte';
  import Working from '../../parts/Working.svelte';
  import { workspace } from '../../workspace/store.svelte';
  import RunTag from '../RunTag.svelte';
  import Bars from './Bars.svelte';
  import { byFunction, byReason, outputOf, totals } from './figures';
  import { race, type Race } from './rival';
  import RivalChoice from './RivalChoice.svelte';

  interface Props {
    target: Answer<Target>;
    listing: Listing;
    onproblem: (problem: Problem | undefined) => void;
  }

  const { target, listing, onproblem }: Props = $props();

  const asked = new Asked(
    () => target.result && { target: target.result, against: workspace.compare.against },
    (question, simulator) => race(question, simulator, listing),
  );
  const problem = $derived(target.error ?? asked.error ?? asked.result?.second.error);
  const shown: Race | undefined = $derived(asked.last);
  $effect(() => onproblem(asked.error));

  function nameOf({ program, core, board }: RunResult, edited: boolean): string {
    return `${program}${edited ? ', edited,' : ''} on ${board ?? core}`;
  }

  function relation(a: number, b: number): string {
    if (a === b) return 'as many cycles as';
    const percent = (100 * Math.abs(b - a)) / a;
    const share =
      b >= 2 * a
        ? `${(b / a).toFixed(2)} times as many`
        : `${percent.toFixed(percent < 0.1 ? 3 : 1)}%`;
    return `${counted(Math.abs(b - a), 'cycle')} ${b > a ? 'more' : 'fewer'} (${share}) than`;
  }
</script>

{#if shown}
  <section class="panel choice" aria-label="The two to compare">
    <p><RunTag side={0} /> {nameOf(shown.first, shown.isEdited)}</p>
    <span class="quiet">against</span>
    <RivalChoice race={shown} boards={listing.boards} />
  </section>
{/if}
<Working of={asked.simulator} doing="Running" />
{#if problem}
  <Unanswered {problem} again={() => asked.again()} />
{:else if shown?.second.result}
  {const [a, b] = $derived([shown.first, shown.second.result])}
  {const names = $derived([nameOf(a, shown.isEdited), nameOf(b, shown.against.edited)])}
  <div
    class={['results', { stale: asked.pending }]}
    inert={asked.pending}
    aria-busy={asked.pending}
  >
    <div class="summary">
      <p role="status">
        <strong>B takes {relation(a.cycles, b.cycles)} A</strong>: {grouped(b.cycles)} against
        {grouped(a.cycles)}{'bytes' in a ? ` for ${counted(a.bytes, 'byte')}` : ''}, simulated.
        {#if outputOf(a) === outputOf(b)}
          Their outputs are the same.
        {:else}
          <strong class="bad">Their outputs differ.</strong>
        {/if}
      </p>
      {#each new Set([...a.notes, ...b.notes]) as note (note)}
        {const side = $derived(a.notes.includes(note) ? 'A' : 'B')}
        {const isShared = $derived(a.notes.includes(note) && b.notes.includes(note))}
        <p class="note">Note{isShared ? '' : ` on ${side}`}: {note}.</p>
      {/each}
    </div>
    <Bars title="Totals" figures={totals([a, b])} {names} />
    <Bars title="Cycles by function" figures={byFunction([a, b])} {names} shared />
    <Bars title="Cycles by reason" figures={byReason([a, b])} {names} shared />
  </div>
{/if}

<style>
  .choice {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 14px;
    align-items: center;
    overflow-wrap: anywhere;
  }

  .results {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }

  .results > :global(section) {
    flex: 1 1 320px;
  }

  .summary {
    width: 100%;
    padding: 2px 12px;
  }

  .stale {
    opacity: 0.4;
  }

  .note {
    color: var(--warn);
    font-size: 12px;
  }
</style>
