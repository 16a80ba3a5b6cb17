<script lang="ts">
  import { platform } from '#platform';
  import { toCsv, toJson, type Table } from '../export/table';

  interface Props {
    /** The file's, without its extension. */
    name: string;
    /** It may take a while, and come to nothing. */
    table: () => Table | Promise<Table | undefined>;
  }

  const { name, table }: Props = $props();

  async function save(extension: string, format: (table: Table) => string): Promise<void> {
    const rows = await table();
    if (rows) platform.save(`${name}.${extension}`, format(rows));
  }
</script>

<span role="group" aria-label="Export {name}">
  <span class="quiet">Export</span>
  <button class="small" onclick={() => save('csv', toCsv)}>CSV</button>
  <button class="small" onclick={() => save('json', toJson)}>JSON</button>
</span>

<style>
  [role='group'] {
    display: inline-flex;
    gap: 4px;
    align-items: center;
    font-size: 12px;
  }
</style>
