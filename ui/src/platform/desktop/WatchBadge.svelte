<script lang="ts">
  import { confirm } from './questions.svelte';
  import { isEdited, takeFromDisk, watches } from './watched.svelte';

  const { name }: { name: string } = $props();

  const watch = $derived(watches.find((it) => it.name === name));

  async function reload(): Promise<void> {
    if ((await confirm(`Discard your changes to ${name}?`)) && watch) takeFromDisk(watch);
  }
</script>

{#if watch && isEdited(watch)}
  <button class="small" title="It differs from {watch.path}" onclick={reload}>
    Revert to disk
  </button>
{:else if watch && !watch.problem}
  <span class="good" title="It runs again whenever {watch.path} changes">● Watching</span>
{/if}
