<!-- A check's findings by source line. A click opens one, and loads its witness. -->
<script lang="ts">
  import type { Table } from '../../export/table';
  import { counted, hex } from '../../format';
  import type { Comparison, Finding } from '../../generated/protocol';
  import ExportTable from '../../parts/ExportTable.svelte';
  import { placeName } from '../words';
  import FindingDetail from './FindingDetail.svelte';

  interface Props {
    findings: Finding[];
    comparison: Comparison | undefined;
    onload: (finding: Finding) => void;
  }

  const { findings, comparison, onload }: Props = $props();

  const PAGE_LINES = 100;

  let most: number = $state(PAGE_LINES);
  let chosen: Finding | undefined = $state.raw();
  const lines = $derived([
    ...Map.groupBy(findings, ({ kind, file, line, pc, witness }) =>
      [kind, file, line ?? pc, !witness].join(),
    ).values(),
  ] as [Finding, ...Finding[]][]);

  function choose(finding: Finding | undefined): void {
    chosen = finding;
    if (finding) onload(finding);
  }

  function table(): Table {
    return findings.map(({ kind, core, file, line, symbol, pc, instruction, count, witness }) => ({
      ...{ kind, core, file, line, symbol, pc: `0x${hex(pc)}`, instruction, count },
      witness_a: witness?.secrets[0].join(' '),
      witness_b: witness?.secrets[1].join(' '),
      replay: witness?.command,
    }));
  }
</script>

{#if findings.some(({ witness }) => witness)}
  <p class="quiet">Choose one to load its witness: two secrets that show it.</p>
{/if}
<ul aria-label="Findings">
  {#each lines.slice(0, most) as line, index (index)}
    {const [first] = $derived(line)}
    {const open = $derived(chosen && line.includes(chosen) ? chosen : undefined)}
    <li class={{ open }}>
      <button aria-expanded={!!open} onclick={() => choose(open ?? first)}>
        <span>
          <b class={first.witness ? 'bad' : 'warn'}>
            Secret {first.kind}{first.witness ? '' : '?'}
          </b>
          {placeName(first)}
        </span>
        <span class="quiet">{line.length > 1 ? counted(line.length, 'instruction') : ''}</span>
        <code>{first.source[0]?.text ?? first.instruction}</code>
      </button>
      {#if open}
        <div>
          {#if line.length > 1}
            <select
              aria-label="Instruction of this line"
              value={line.indexOf(open)}
              onchange={({ currentTarget }) => choose(line[currentTarget.selectedIndex])}
            >
              {#each line as { instruction }, at (at)}
                <option value={at}>{at + 1}. {instruction}</option>
              {/each}
            </select>
          {/if}
          <FindingDetail finding={open} {comparison} />
        </div>
      {/if}
    </li>
  {/each}
</ul>
<p>
  <ExportTable name="findings" {table} />
  {#if lines.length > most}
    <button class="small" onclick={() => (most += PAGE_LINES)}>Show more</button>
  {/if}
</p>

<style>
  ul {
    display: grid;
    gap: 4px;
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    min-width: 0;
    border: 1px solid var(--line);
    border-radius: 6px;
  }

  li:hover,
  .open {
    border-color: var(--accent);
  }

  li > button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0 8px;
    width: 100%;
    height: auto;
    padding: 4px 8px;
    border: 0;
    outline-offset: -2px;
    text-align: left;
  }

  .open > button {
    background: var(--current);
  }

  code {
    grid-column: span 2;
  }

  span,
  code {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 6px 8px;
  }

  select {
    height: 24px;
    font: 12px var(--mono);
  }
</style>
