<script lang="ts">
  import { grouped } from '../format';
  import { described } from './backends.svelte';
  import { fastest, type SweepRun } from './sweep';
  import { figure, many } from './units';

  const { run, running }: { run: SweepRun; running: boolean } = $props();

  const best = $derived(fastest(run));
  const grids = $derived(run.plan.blocks_per_grid);
</script>

<figure>
  <figcaption>
    <span class={{ warn: run.device.kind === 'software adapter' }}>
      <strong>{run.cipher}, Gbit/s,</strong> measured on {described(run.device)}
    </span>
    {#if best}
      <span class="scale quiet" aria-hidden="true">0 <i></i> {figure(best.gbit_per_s)}</span>
    {/if}
  </figcaption>
  <table aria-label="Gbit/s of each launch">
    <thead>
      <tr>
        <th scope="col" rowspan="2" class="quiet">Threads a block</th>
        <th scope="colgroup" colspan={grids.length} class="quiet">Blocks a grid</th>
      </tr>
      <tr>
        {#each grids as blocks (blocks)}<th scope="col">{grouped(blocks)}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each run.plan.threads_per_block as threads, row (threads)}
        <tr>
          <th scope="row">{threads}</th>
          {#each grids as blocks, column (blocks)}
            {const place = $derived(row * grids.length + column)}
            {const timing = $derived(run.timings[place])}
            {#if timing && best}
              <td
                class={['timed', { best: timing === best }]}
                style:--heat="{(100 * timing.gbit_per_s) / (best.gbit_per_s || 1)}%"
              >
                <b>{figure(timing.gbit_per_s)}</b>
                {#if timing === best}<strong>★&nbsp;best</strong>{/if}
                <small>{many(timing.keys_per_s)} keys/s</small>
              </td>
            {:else}
              <td class="quiet">{running && place === run.timings.length ? 'timing…' : ''}</td>
            {/if}
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</figure>

<style>
  figure {
    --cold: light-dark(#fffbe6, #232a38);
    --hot: light-dark(#f79445, #9e4306);
    display: grid;
    flex: 1;
    grid-template: auto 1fr / minmax(0, 1fr);
    gap: 4px;
    margin: 0;
  }

  figcaption {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 16px;
    justify-content: space-between;
  }

  .scale {
    font-size: 12px;
  }

  i {
    display: inline-block;
    width: 110px;
    height: 10px;
    border: 1px solid var(--line);
    background: linear-gradient(to right in oklab, var(--cold), var(--hot));
  }

  table {
    width: 100%;
    height: 100%;
    border-spacing: 3px;
    table-layout: fixed;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }

  th.quiet {
    font-size: 12px;
    font-weight: normal;
  }

  th[rowspan] {
    width: 54px;
  }

  tbody tr {
    height: 20%;
  }

  td {
    height: 48px;
    border-radius: 5px;
    background: var(--page);
  }

  td.timed {
    background: color-mix(in oklab, var(--hot) var(--heat), var(--cold));
  }

  td.best {
    box-shadow: inset 0 0 0 3px var(--text);
  }

  b {
    font-size: 17px;
    font-weight: 600;
  }

  small {
    display: block;
    font-size: 12px;
  }

  @media (max-width: 700px) {
    b {
      display: block;
      font-size: 13px;
    }

    td strong {
      font-size: 11px;
    }

    small {
      display: none;
    }
  }
</style>
