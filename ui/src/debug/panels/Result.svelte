<!-- What the whole run gave, and what it took. -->
<script lang="ts">
  import { counted, grouped, hex } from '../../format';
  import type { Opened, RunResult } from '../../generated/protocol';

  const { opened }: { opened: Opened } = $props();

  /** Longer data is cut, and can be read in the memory panel. */
  const SHOWN_BYTES = 512;
  type Row = [name: string, value: string | null | undefined];

  const { run, check, unedited, subject } = $derived(opened);

  function cut(bytes: string | null | undefined): string | undefined {
    if (!bytes || bytes.length <= 2 * SHOWN_BYTES) return bytes || undefined;
    return `${bytes.slice(0, 2 * SHOWN_BYTES)}… (${counted(bytes.length / 2, 'byte')})`;
  }

  function dataOf(run: RunResult): Row[] {
    if ('args' in run) {
      const buffers = run.args.map((bytes, index): Row => [`Argument ${index}`, cut(bytes)]);
      return [['Returned', `0x${hex(run.return)} (${grouped(run.return)})`], ...buffers];
    }
    const output = (bytes: string | null): string | undefined =>
      bytes === null ? 'none: the tag is wrong' : cut(bytes);
    const wrong = check?.matches === false ? check : undefined;
    return [
      ['Key', run.key],
      ['IV', cut(run.iv)],
      ['AAD', cut(run.aad)],
      ['Input', cut(run.input)],
      ['Output', output(run.output)],
      ['Reference output', wrong && output(wrong.output)],
      ['Tag', run.tag],
      ['Reference tag', wrong?.tag],
    ];
  }

  function costsOf(run: RunResult): Row[] {
    const beside = (now: number, shipped: number | undefined): string =>
      grouped(now) + (shipped === undefined ? '' : ` (as shipped: ${grouped(shipped)})`);
    const cipher = 'args' in run ? undefined : run;
    return [
      ['Cycles', beside(run.cycles, unedited?.cycles)],
      ['Key set-up cycles', cipher && beside(cipher.setup_cycles, unedited?.setup_cycles)],
      ['Instructions', grouped(run.instructions)],
      ['Code bytes', beside(run.code_bytes, unedited?.code_bytes)],
      ['Stack bytes', grouped(run.stack_bytes)],
      ['Context bytes', cipher && grouped(cipher.context_bytes)],
    ];
  }
</script>

{#snippet list(rows: Row[])}
  <dl>
    {#each rows.filter(([, value]) => value) as [name, value] (name)}
      <dt class="quiet">{name}</dt>
      <dd class="mono">{value}</dd>
    {/each}
  </dl>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<section class="panel" aria-label="Result" tabindex="0">
  {#if run}
    <h2>After the whole run</h2>
    {#if check}
      <p class={check.matches ? 'good' : 'bad'}>
        {check.matches ? '✓ The output is' : '✗ The output is not'} that of the plain reference cipher,
        on these inputs.
      </p>
    {/if}
    {@render list(dataOf(run))}
    <h2>Simulated on {subject.board ?? subject.core}{subject.warm ? ', warm' : ''}</h2>
    {@render list([
      ['Program', subject.program],
      ['Entry', subject.entry],
      ['Engine', run.engine],
      ...costsOf(run),
    ])}
  {:else}
    <p>The program did not return, so it has no result. The steps that it took can be debugged.</p>
  {/if}
  {#each subject.notes as note, index (index)}<p><b>Note:</b> {note}.</p>{/each}
</section>

<style>
  section {
    display: grid;
    flex: 1;
    gap: 8px;
    align-content: start;
    overflow: auto;
    overflow-wrap: anywhere;
  }

  dl {
    display: grid;
    grid-template-columns: 9.5em 1fr;
    gap: 3px 8px;
    align-items: baseline;
    margin: 0 0 6px;
    font-size: 13px;
  }

  dd {
    margin: 0;
  }
</style>
