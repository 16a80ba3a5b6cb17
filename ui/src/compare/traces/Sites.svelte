<!-- The instructions at which the two runs differ. -->
<script lang="ts">
  import type { Table } from '../../export/table';
  import { counted, grouped, hex } from '../../format';
  import type { Comparison } from '../../generated/protocol';
  import ExportTable from '../../parts/ExportTable.svelte';
  import { workspace } from '../../workspace/store.svelte';
  import { placeName } from '../words';

  const { comparison }: { comparison: Comparison } = $props();

  const PAGE_SITES = 200;

  let most: number = $state(PAGE_SITES);
  const sites = $derived(comparison.diff.sites);

  function table(): Table {
    return sites.map((site) => ({ ...site, pc: `0x${hex(site.pc)}` }));
  }
</script>

{#if sites.length === 0}
  <p class="quiet">These two runs differ at no instruction.</p>
{:else}
  <p class="quiet">
    The instructions at which runs A and B differ.
    {#if sites.some(({ echo }) => echo)}
      An echo is a delay that an earlier difference caused, and no leak of its own.
    {/if}
  </p>
  <ul aria-label="Sites">
    {#each sites.slice(0, most) as site, index (index)}
      {const row = $derived(comparison.site_rows[index] ?? undefined)}
      <li>
        <button
          class="mono"
          disabled={row === undefined}
          aria-current={row !== undefined && row === workspace.compare.traces.row}
          onclick={() => (workspace.compare.traces.row = row)}
        >
          <b class={site.echo ? 'quiet' : 'bad'}>{site.echo ? 'echo' : site.kind}</b>
          <span>{placeName(site)}</span>
          <span class="quiet">
            {site.count > 1 ? `${grouped(site.count)}× from` : ''}
            {site.in_setup ? 'set-up' : 'step'}
            {site.step}
          </span>
        </button>
      </li>
    {/each}
  </ul>
  <div>
    <ExportTable name="sites" {table} />
    {#if sites.length > most}
      <button class="small" onclick={() => (most += PAGE_SITES)}>
        Show more of {counted(sites.length, 'site')}
      </button>
    {/if}
  </div>
{/if}

<style>
  p {
    font-size: 12px;
  }

  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li button {
    display: grid;
    grid-template-columns: 7ch minmax(0, 1fr) auto;
    gap: 8px;
    align-items: center;
    width: 100%;
    height: 24px;
    padding: 0 4px;
    border-color: transparent;
    font: 12px var(--mono);
    outline-offset: -2px;
    text-align: left;
  }

  button[aria-current='true'] {
    background: var(--current);
  }

  span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
