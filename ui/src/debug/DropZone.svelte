<!-- Takes files that are dropped anywhere on the page. -->
<script lang="ts">
  import { platform } from '#platform';
  import type { Picked } from '../platform/platform';

  const { onfiles }: { onfiles: (dropped: Picked[]) => void } = $props();

  let hovering: boolean = $state(false);

  $effect(() => platform.acceptDrops({ onhover: (over) => (hovering = over), ondrop: onfiles }));
</script>

{#if hovering}<div>Drop .S, .inc, .o, .a or .elf files to debug them</div>{/if}

<style>
  div {
    position: fixed;
    z-index: 30;
    inset: 8px;
    display: grid;
    place-content: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--current) 90%, transparent);
    font-size: 20px;
    pointer-events: none;
  }
</style>
