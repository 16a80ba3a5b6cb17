<!-- One line on the whole run: its cycles, what an edit did to them, and whether it is right. -->
<script lang="ts">
  import { counted, grouped } from '../format';
  import type { Opened } from '../generated/protocol';
  import { workspace } from '../workspace/store.svelte';

  const { opened, inSetup }: { opened: Opened; inSetup: boolean } = $props();

  const { run, check, unedited, subject } = $derived(opened);
  const shipped = $derived(inSetup ? unedited?.setup_cycles : unedited?.cycles);
  const change = $derived(opened.cycles - (shipped ?? 0));
</script>

<span>
  <b>{grouped(opened.cycles)}</b>
  simulated {opened.cycles === 1 ? 'cycle' : 'cycles'}{inSetup ? ' of key set-up' : ''}{run
    ? ''
    : ' before it stopped'}
</span>
{#if run && shipped !== undefined}
  <b class={{ good: change < 0, warn: change > 0 }} title="As shipped: {grouped(shipped)}">
    {#if change === 0}
      the same as shipped
    {:else}
      {grouped(Math.abs(change))} {change > 0 ? 'more' : 'fewer'} than shipped
    {/if}
  </b>
{/if}
{#if check?.matches}
  <span class="good">✓ Output matches the reference</span>
{:else if check}
  <button class="small bad" onclick={() => (workspace.debug.panel = 'result')}>
    ✗ Output differs from the reference
  </button>
{/if}
{#if subject.notes.length > 0}
  <button class="small" onclick={() => (workspace.debug.panel = 'result')}>
    {counted(subject.notes.length, 'note')}
  </button>
{/if}

<style>
  .bad {
    border-color: var(--bad);
    color: var(--bad);
    font-weight: 600;
  }
</style>
