<script lang="ts">
  import { platform } from '#platform';
  import type { Table } from '../export/table';
  import type { SearchProgress, SearchResult } from '../generated/protocol';
  import ExportTable from '../parts/ExportTable.svelte';
  import { described, type Device } from './backends.svelte';
  import { duration, figure, many } from './units';

  interface Props {
    /** The key, with `?` for its unknown digits. */
    pattern: string;
    planted: string | undefined;
    run: { device: Device; progress: SearchProgress } | undefined;
    running: boolean;
  }

  const { pattern, planted, run, running }: Props = $props();

  const result = $derived(run?.progress.result);
  const key = $derived(result?.keys[0]);
  const secondsLeft = $derived(run?.progress.seconds_left ?? null);

  function table({ kind }: Device, result: SearchResult): Table {
    const { cipher, finished, tried, seconds, keys_per_s, gbit_per_s, backend, device } = result;
    const speed = { seconds, keys_per_s, gbit_per_s, figures: 'measured' };
    return [
      { cipher, pattern, key, finished, tried, backend, device, device_kind: kind, ...speed },
    ];
  }
</script>

<div class="status">
  <p role="status">
    {#if key}
      <strong class="good">Found the key.</strong>
      The reference cipher confirms it{key === planted ? ', and it is the one planted' : ''}.
    {:else if result?.finished}
      <strong class="bad">No key fits.</strong> Check the blocks, the known bits and the mask.
    {:else if running}
      {result ? 'Searching…' : 'Preparing the device…'}
    {:else if result}
      <strong>Stopped.</strong> Resume goes on from here, on any device.
    {:else}
      Press Search to find the missing digits.
    {/if}
  </p>
  <p class={['key', { found: key }]}>
    {#each [...(key ?? pattern)] as digit, place (place)}
      <span class={{ unknown: pattern[place] === '?' }}>{digit}</span>
    {/each}
  </p>
  {#if run && result}
    <progress aria-label="Keys tried" value={result.tried / result.total}></progress>
    <dl>
      <div>
        <dt>Keys tried</dt>
        <dd>{many(result.tried)} <span>of {many(result.total)}</span></dd>
      </div>
      <div>
        <dt>Keys a second</dt>
        <dd>{many(result.keys_per_s)} <span>{figure(result.gbit_per_s)} Gbit/s</span></dd>
      </div>
      {#if result.finished}
        <div>
          <dt>Time of this run</dt>
          <dd>{duration(result.seconds)}</dd>
        </div>
      {:else}
        <div>
          <dt>Time left, at most</dt>
          <dd>{secondsLeft === null ? '–' : duration(secondsLeft)}</dd>
        </div>
      {/if}
    </dl>
    <p class="quiet">Measured on {described(run.device)}.</p>
    {#if !running}
      {const { device, progress } = $derived(run)}
      <p>
        <ExportTable name="search-{result.cipher}" table={() => table(device, progress.result)} />
        {#if !result.finished}
          <button
            class="small"
            title="slicescope search --checkpoint goes on from it too"
            onclick={() => platform.save('checkpoint.json', progress.checkpoint)}
          >
            Checkpoint
          </button>
        {/if}
      </p>
    {/if}
    {#each result.notes as note (note)}<p class="warn">{note}.</p>{/each}
  {:else if running}
    <progress aria-label="Preparing the device"></progress>
  {/if}
</div>

<style>
  .status {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 12px 14px;
    border-radius: 8px;
    background: var(--page);
  }

  .key {
    font: clamp(16px, 2.2vw, 32px) var(--mono);
    overflow-wrap: anywhere;
  }

  .unknown {
    background: var(--changed);
  }

  .found .unknown {
    background: color-mix(in srgb, var(--good) 22%, var(--page));
    font-weight: 700;
  }

  progress {
    width: 100%;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(230px, 1fr));
    gap: 6px 16px;
    margin: 0;
  }

  dt,
  dd span {
    color: var(--quiet);
    font-size: 12px;
  }

  dd {
    margin: 0;
    font-size: 18px;
    font-variant-numeric: tabular-nums;
  }

  .warn::first-letter {
    text-transform: uppercase;
  }
</style>
