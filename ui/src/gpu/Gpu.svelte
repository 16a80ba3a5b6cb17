<script lang="ts">
  import ProblemNote from '../parts/ProblemNote.svelte';
  import { workspace } from '../workspace/store.svelte';
  import { useBackends } from './backends.svelte';
  import Devices from './Devices.svelte';
  import FileCrypt from './FileCrypt.svelte';
  import KeySearch from './KeySearch.svelte';
  import Sweep from './Sweep.svelte';

  const TASKS = [
    { id: 'search', name: 'Key search', Task: KeySearch },
    { id: 'sweep', name: 'Launch sweep', Task: Sweep },
    { id: 'file', name: 'Encrypt a file', Task: FileCrypt },
  ] as const;

  const backends = useBackends();
  const saved = $derived(workspace.gpu);
</script>

{#if backends.found}
  {const { adapters, cuda, cpu, ciphers } = $derived(backends.found)}
  {const gpus = $derived(saved.backend === 'cuda' && cuda.length > 0 ? cuda : adapters)}
  {const device = $derived((saved.backend !== 'cpu' && (gpus[saved.adapter] ?? gpus[0])) || cpu)}
  <div class="area">
    <Devices {backends} found={backends.found} {device} />
    <div class="panel tasks">
      <nav aria-label="Tasks">
        {#each TASKS as { id, name } (id)}
          <button aria-current={saved.task === id} onclick={() => (saved.task = id)}>
            {name}
            {#if backends.job === id && saved.task !== id}<span class="quiet">(running)</span>{/if}
          </button>
        {/each}
      </nav>
      <!-- All stay mounted, so that a job goes on while another is looked at. -->
      {#each TASKS as { id, name, Task } (id)}
        <section aria-label={name} hidden={saved.task !== id}>
          <Task {backends} {device} {ciphers} />
        </section>
      {/each}
    </div>
  </div>
{:else if backends.problem}
  <ProblemNote problem={{ message: backends.problem.message }} />
  <p><button onclick={() => backends.find()}>Try again</button></p>
{:else}
  <p class="quiet" role="status">Looking for adapters…</p>
{/if}

<style>
  .area {
    display: grid;
    gap: 8px;
    min-height: 0;
  }

  .tasks {
    display: flex;
    flex-direction: column;
    min-height: 0;
    padding: 0;
  }

  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    padding: 8px 12px;
    border-bottom: 1px solid var(--line);
  }

  nav button {
    border-color: transparent;
  }

  nav button[aria-current='true'] {
    border-color: var(--accent);
    background: var(--current);
  }

  section:not([hidden]) {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 12px;
    padding: 12px 16px;
    overflow: auto;
  }

  /* What the three tasks have in common. */
  section :global(.row) {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 16px;
    align-items: center;
  }

  section :global(.row label) {
    display: flex;
    gap: 6px;
    align-items: center;
  }

  section :global(fieldset) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  section > :global(p) {
    max-width: 110ch;
  }

  @media (min-width: 1000px) {
    .area {
      flex: 1;
      grid-template: minmax(0, 1fr) / 290px minmax(0, 1fr);
    }
  }
</style>
