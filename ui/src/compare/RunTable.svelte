<script lang="ts">
  import { counted, hex } from '../format';
  import type { ComparedRun, Divergence, DivergenceKind, TraceRow } from '../generated/protocol';

  interface Props {
    title: string;
    run: ComparedRun;
    rows: TraceRow[];
    divergence: Divergence | undefined;
  }

  const { title, run, rows, divergence }: Props = $props();

  function differs(row: TraceRow, kind: DivergenceKind): boolean {
    return row.step === divergence?.step && divergence.kind === kind;
  }
</script>

<section class="panel" aria-label={title}>
  <h2>
    {title}
    <span class="quiet">
      {run.cycles === null ? 'did not return' : counted(run.cycles, 'cycle')}
    </span>
  </h2>
  {#each run.inputs as input (input)}<p class="mono quiet">{input}</p>{/each}
  <table class="mono">
    <thead>
      <tr>
        <th class="step">step</th>
        <th>instruction</th>
        <th class="cycles">cycles</th>
        <th class="address">address</th>
        <th class="result">result</th>
      </tr>
    </thead>
    <tbody>
      {#each rows as row (row.step)}
        <tr aria-current={row.step === divergence?.step ? 'true' : undefined}>
          <td class="quiet">{row.step}</td>
          <td class={{ differs: differs(row, 'branch') }}>{row.instruction}</td>
          <td class={{ differs: differs(row, 'latency') }}>{row.cycles}</td>
          <td class={{ differs: differs(row, 'address') }}>
            {row.access && hex(row.access.address)}
          </td>
          <td class="quiet">
            {row.writes.map(({ register, value }) => `${register}=${hex(value)}`).join(' ')}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  section {
    flex: 1 1 440px;
    overflow-x: auto;
  }

  h2 span {
    margin-left: 8px;
    font-weight: normal;
  }

  p {
    overflow-wrap: anywhere;
  }

  table {
    width: 100%;
    min-width: 480px;
    margin-top: 6px;
    border-collapse: collapse;
    table-layout: fixed;
  }

  th,
  td {
    padding: 1px 4px;
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  th {
    border-bottom: 1px solid var(--line);
  }

  .step {
    width: 7ch;
  }

  .cycles {
    width: 8ch;
  }

  .address {
    width: 10ch;
  }

  .result {
    width: 15ch;
  }

  tr[aria-current] {
    background: var(--changed);
  }

  .differs {
    outline: 2px solid var(--bad);
    outline-offset: -1px;
    font-weight: 700;
  }
</style>
