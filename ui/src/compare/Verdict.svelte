<script lang="ts">
  import type { Snippet } from 'svelte';
  import { fileName } from '../format';
  import type { DiffResult, DivergenceKind } from '../generated/protocol';

  const { diff, children }: { diff: DiffResult; children: Snippet } = $props();

  const HOW: Record<DivergenceKind, string> = {
    branch: 'the runs branch to different places',
    address: 'the runs use different memory addresses',
    latency: 'the same instruction takes different times',
  };
</script>

<section class={['panel', { equal: diff.equal }]} aria-label="Verdict">
  <div>
    {#if diff.first}
      <p role="status">
        <strong>
          First divergence at step {diff.first.step}{diff.first.in_setup
            ? ' of the key schedule'
            : ''}:
        </strong>
        {HOW[diff.first.kind]}. That is how a secret can show in timing.
      </p>
      {#each diff.first.source as { file, line, text }, depth (depth)}
        <p class="mono">
          <span class="quiet">{fileName(file)}:{line}</span>
          {text}
        </p>
      {/each}
    {:else}
      <p role="status">
        <strong>The two runs are identical</strong>
        in every branch, address and cycle, over all {diff.equal_steps} steps and the key schedule.
      </p>
      <p class="quiet">Only the data may differ. This speaks for these two inputs, not for all.</p>
    {/if}
    {#each diff.notes as note (note)}<p>Note: {note}.</p>{/each}
  </div>
  {@render children()}
</section>

<style>
  section {
    --verdict: var(--bad);
    display: flex;
    flex-wrap: wrap;
    gap: 6px 16px;
    align-items: center;
    justify-content: space-between;
    border-left: 4px solid var(--verdict);
  }

  .equal {
    --verdict: var(--good);
  }

  strong {
    color: var(--verdict);
  }
</style>
