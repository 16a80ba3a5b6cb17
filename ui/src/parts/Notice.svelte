<!-- A line of news, with the buttons that answer it. With a label it has a frame. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label?: string; children: Snippet } = $props();
</script>

<div class={{ panel: label }} role={label && 'group'} aria-label={label}>{@render children()}</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 8px;
    align-items: center;
    padding-block: 3px;
    overflow-wrap: anywhere;
  }
</style>
