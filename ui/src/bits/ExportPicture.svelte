<script lang="ts">
  import { platform } from '#platform';
  import type { Picture } from './picture';

  const { picture }: { picture: () => Picture } = $props();

  let failed: boolean = $state(false);

  async function save(format: 'svg' | 'png'): Promise<void> {
    const shown = picture();
    try {
      const { toPng, toSvg } = await import('./picture');
      const file = format === 'svg' ? toSvg(shown) : await toPng(shown);
      platform.save(`bit-planes-step-${shown.step - shown.from}.${format}`, file);
      failed = false;
    } catch {
      failed = true;
    }
  }
</script>

<span role="group" aria-label="Export the picture">
  <button class="small" title="Save the picture as SVG" onclick={() => save('svg')}>SVG</button>
  <button class="small" title="Save the picture as PNG" onclick={() => save('png')}>PNG</button>
</span>
{#if failed}<p role="alert">The picture could not be made; reload the page.</p>{/if}

<style>
  span {
    display: inline-flex;
    gap: 4px;
  }

  p {
    flex-basis: 100%;
    color: var(--bad);
  }
</style>
