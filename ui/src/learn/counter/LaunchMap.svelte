<!-- The threads of the launch, with where the key was planted and where it was found. -->
<script lang="ts">
  import { grouped } from '../../format';
  import type { CounterView, PlantedLaunch } from '../../generated/protocol';

  interface Props {
    view: CounterView;
    thread: number;
    lane: number;
    launch: PlantedLaunch | undefined;
    running: boolean;
  }

  let { view, thread = $bindable(), lane, launch, running }: Props = $props();

  const columns = $derived(view.threads_per_block);
  const rows = $derived(view.blocks_per_grid);
  const cell = $props.id();

  function point({ currentTarget, clientX, clientY }: PointerEvent): void {
    if (!(currentTarget instanceof Element)) return;
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const part = (share: number, of: number): number =>
      Math.min(of - 1, Math.max(0, Math.floor(share * of)));
    thread =
      part((clientY - top) / height, rows) * columns + part((clientX - left) / width, columns);
  }
</script>

<div role="status">
  <p>
    <span class="mark planted"></span> Planted in thread {thread}, lane {lane}:
    <code>{view.candidates[lane]?.reference}</code>
  </p>
  {#if launch}
    {#each launch.found as hit (hit.key)}
      <p>
        <span class="mark found"></span>
        <strong>Found in thread {hit.thread}, lane {hit.lane}:</strong> <code>{hit.key}</code>
      </p>
    {:else}
      <p class="bad">The device found no key, which is wrong.</p>
    {/each}
  {:else}
    <p class="quiet">{running ? 'Compiling the kernel and launching it…' : 'Not launched yet.'}</p>
  {/if}
</div>
<svg
  class={{ tried: launch }}
  viewBox="0 0 {columns} {rows}"
  preserveAspectRatio="none"
  role="img"
  aria-label="{rows} blocks of {columns} threads"
  onpointerup={point}
>
  <pattern id={cell} width="1" height="1" patternUnits="userSpaceOnUse">
    <rect x="0.08" y="0.08" width="0.84" height="0.84" rx="0.15" />
  </pattern>
  <rect width={columns} height={rows} fill="url(#{cell})" />
  {#each launch?.found ?? [] as hit (hit.key)}
    <circle
      class="found"
      cx={(hit.thread % columns) + 0.5}
      cy={Math.floor(hit.thread / columns) + 0.5}
      r="0.75"
    />
  {/each}
  <circle
    class="planted"
    cx={(thread % columns) + 0.5}
    cy={Math.floor(thread / columns) + 0.5}
    r="1.2"
  />
</svg>
<p class="quiet note">
  A square is a thread, and a row is a block of {columns}. Click one to move the key.
  {#if launch}
    One launch tried {grouped(launch.keys)} keys on the block <code>{launch.plaintext}</code>, and
    {launch.found.length} gave <code>{launch.ciphertext}</code>.
  {/if}
</p>

<style>
  svg {
    flex: none;
    width: 100%;
    aspect-ratio: 2;
    overflow: visible;
    cursor: pointer;
  }

  pattern rect {
    fill: light-dark(#e1e5ec, #303845);
  }

  .tried pattern rect {
    fill: light-dark(#c5d5fb, #33467c);
  }

  circle.planted {
    fill: none;
    stroke: var(--swap);
    stroke-width: 0.35;
  }

  circle.found {
    fill: var(--good);
  }

  .mark {
    display: inline-block;
    width: 12px;
    height: 12px;
    margin-right: 2px;
    border-radius: 50%;
    vertical-align: -1px;
  }

  .mark.planted {
    border: 2px solid var(--swap);
  }

  .mark.found {
    background: var(--good);
  }

  strong {
    color: var(--good);
  }

  .note {
    font-size: 12px;
  }
</style>
