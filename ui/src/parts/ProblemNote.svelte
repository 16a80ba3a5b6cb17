<script lang="ts">
  import type { Problem } from '../core/client.svelte';

  interface Props {
    problem: Problem;
    /** Results of earlier inputs are still on the page. */
    stale?: boolean;
  }

  const { problem, stale = false }: Props = $props();

  /** One that starts with a file's name must not get a capital. */
  const isSentence = $derived(!/^\S*[./\\:]/.test(problem.message));
</script>

<p role="alert" class={{ sentence: isSentence }}>
  <span>{problem.message}{problem.hint ? `; ${problem.hint}` : ''}.</span>
  {#if stale}<span class="quiet">Below is the run with the last valid inputs.</span>{/if}
</p>

<style>
  p {
    padding: 5px 10px;
    border: 1px solid var(--bad);
    border-radius: 6px;
    color: var(--bad);
    overflow-wrap: anywhere;
  }

  .sentence::first-letter {
    text-transform: uppercase;
  }
</style>
