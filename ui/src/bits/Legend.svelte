<script lang="ts">
  import BitStrip from './BitStrip.svelte';
  import type { Look } from './look';

  /** The groups' names; none when bits are coloured by value. */
  const { groups }: { groups: string[] | undefined } = $props();
</script>

{#snippet sample(look: Look, name: string)}
  <li><span><BitStrip looks={[look]} /></span>{name}</li>
{/snippet}

<ul class="quiet" aria-label="Legend">
  {#if groups}
    {#each groups as name, group (name)}
      {@render sample(
        { cell: { kind: 'input', group, index: 0, keyed: false }, plain: true },
        name,
      )}
    {/each}
    <li>A bit's number is its row.</li>
    <li class="break"></li>
    {@render sample({ cell: { kind: 'pair', groups: [0, 1] } }, 'XOR of two')}
    {@render sample({ cell: { kind: 'key' } }, 'key')}
    {@render sample({ cell: { kind: 'computed' } }, 'computed')}
    {@render sample({ cell: { kind: 'constant' } }, 'constant')}
  {:else}
    {@render sample({ cell: 0 }, 'clear')}
    {@render sample({ cell: 1 }, 'set')}
    <li class="break"></li>
  {/if}
  <li>A faded register will not be read again.</li>
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 12px;
    margin: 0;
    padding: 0;
    font-size: 11px;
  }

  li {
    display: flex;
    gap: 4px;
    align-items: center;
  }

  .break {
    flex-basis: 100%;
  }

  span {
    width: 14px;
    height: 14px;
  }
</style>
