<script lang="ts">
  import type { Problem } from '../core/client.svelte';
  import { counted } from '../format';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import { workspace } from '../workspace/store.svelte';
  import { backendName, type Backends, type Device } from './backends.svelte';
  import StartButton from './StartButton.svelte';

  interface Props {
    backends: Backends;
    found: NonNullable<Backends['found']>;
    device: Device;
  }

  const { backends, found, device }: Props = $props();

  const gpus = $derived([...found.cuda, ...found.adapters]);

  /** The conformance suite's results, as far as it has got. */
  let tested: { device: Device; rows: { cipher: string; checks?: number }[] } | undefined =
    $state.raw();
  let problem: Problem | undefined = $state.raw();

  function choose({ on }: Device): void {
    workspace.gpu.backend = on.backend as typeof workspace.gpu.backend;
    workspace.gpu.adapter = on.device ?? 0;
    problem = undefined;
  }

  async function test(): Promise<void> {
    const ciphers = found.ciphers.filter((it) => it.has_kernels || device.kind === 'CPU');
    const rows: { cipher: string; checks?: number }[] = ciphers.map((it) => ({ cipher: it.name }));
    [tested, problem] = [{ device, rows }, undefined];
    problem = await backends.run('test', async (ask) => {
      for (const [index, { cipher }] of rows.entries()) {
        const { result } = await ask({ type: 'conform', cipher, on: device.on });
        rows[index] = { cipher, checks: result };
        tested = { device, rows: [...rows] };
      }
    });
  }
</script>

<section class="panel" aria-label="Devices">
  <fieldset disabled={backends.job !== undefined}>
    <legend><h2>Run on</h2></legend>
    {#each [...gpus, found.cpu] as each (each)}
      <label class={{ chosen: each === device }}>
        <input type="radio" name="device" checked={each === device} onchange={() => choose(each)} />
        <span>
          <strong>
            {backendName(each.on.backend)}{each.kind === 'software adapter' ? ', in software' : ''}
          </strong>
          <span class="mono">{each.name}</span>
          {#if each.kind === 'software adapter'}
            <span class="warn">The CPU imitates a GPU here, so its figures are not a GPU’s.</span>
          {/if}
        </span>
      </label>
    {/each}
  </fieldset>
  {#each found.lacking as { backend, reason } (backend)}
    <p class={{ quiet: gpus.length > 0 }}>
      <strong class={{ warn: gpus.length === 0 }}>No {backendName(backend)}:</strong>
      {reason}.
      {#if gpus.length === 0 && backend === 'wgpu'}Everything here runs on the CPU.{/if}
    </p>
  {/each}

  <div class="test">
    <StartButton {backends} job="test" label="Test this device" plain onstart={test} />
    <p class="quiet">Checks each cipher’s modes and search against the plain reference.</p>
    {#if tested?.device === device}
      {const current = $derived(backends.job === 'test' && tested.rows.find((row) => !row.checks))}
      <table aria-label="Conformance">
        <tbody>
          {#each tested.rows as row (row.cipher)}
            <tr>
              <th scope="row">{row.cipher}</th>
              {#if row.checks}
                <td class="good">passed {counted(row.checks, 'check')}</td>
              {:else}
                <td class="quiet">{row === current ? 'testing…' : '–'}</td>
              {/if}
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
    {#if problem && problem.kind !== 'cancelled'}<ProblemNote {problem} />{/if}
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 10px;
    padding: 12px;
    overflow: auto;
  }

  fieldset {
    display: grid;
    gap: 6px;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  legend {
    margin-bottom: 8px;
    padding: 0;
  }

  label {
    display: flex;
    gap: 8px;
    align-items: start;
    padding: 8px;
    border: 1px solid var(--line);
    border-radius: 6px;
    cursor: pointer;
    overflow-wrap: anywhere;
  }

  label.chosen {
    border-color: var(--accent);
    background: var(--current);
  }

  label > span {
    display: grid;
    gap: 2px;
  }

  label .warn,
  .test p,
  table {
    font-size: 12px;
  }

  .test {
    display: grid;
    gap: 6px;
    justify-items: start;
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }

  th {
    padding-right: 12px;
    font-weight: normal;
    text-align: left;
  }
</style>
