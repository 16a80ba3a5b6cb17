<!-- The Benchmarks area: the papers' tables beside ours, one suite at a time. -->
<script lang="ts">
  import { Asked } from '../core/asked.svelte';
  import Segments from '../parts/Segments.svelte';
  import Unanswered from '../parts/Unanswered.svelte';
  import Working from '../parts/Working.svelte';
  import { workspace } from '../workspace/store.svelte';
  import Suite from './Suite.svelte';
  import { SUITES, computeSuite, knownSuite } from './suites';

  const saved = $derived(workspace.benchmarks);
  const known = $derived(knownSuite(saved.suite));
  const asked = new Asked(() => (known ? undefined : saved.suite), computeSuite);
  const suite = $derived(known ?? asked.result);
</script>

<header>
  <Segments
    label="Suite"
    options={SUITES}
    bind:value={() => saved.suite, (suite) => Object.assign(saved, { suite, table: '' })}
  />
  <p class="quiet">The papers’ figures beside ours, which are simulated here as you ask.</p>
</header>
{#if suite}
  {#key suite}<Suite {suite} />{/key}
{:else if asked.error}
  <Unanswered problem={asked.error} again={() => asked.again()} />
{:else}
  <section class="panel" aria-label="Progress">
    <p>Running every routine of this suite, and checking each for constant time.</p>
    <Working of={asked.simulator} doing="Simulating" />
  </section>
{/if}

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 16px;
    align-items: center;
  }

  section {
    display: grid;
    gap: 8px;
    padding: 16px;
  }
</style>
