<script lang="ts">
  import Bit from './Bit.svelte';

  /** The groups' names; none when bits are coloured by value. */
  const { groups }: { groups: string[] | undefined } = $props();
</script>

<ul class="quiet" aria-label="Legend">
  {#if groups}
    {#each groups as name, group (name)}
      <li><Bit cell={{ kind: 'input', group, index: 0, keyed: false }} />{name}</li>
    {/each}
    <li>A bit's number is its row.</li>
    <li class="break"></li>
    <li><Bit cell={{ kind: 'pair', groups: [0, 1] }} />XOR of two</li>
    <li><Bit cell={{ kind: 'key' }} />key</li>
    <li><Bit cell={{ kind: 'computed' }} />computed</li>
    <li><Bit cell={{ kind: 'constant' }} />constant</li>
  {:else}
    <li><Bit cell={{ kind: 'constant' }} value={0} />0</li>
    <li><Bit cell={{ kind: 'constant' }} value={1} />1</li>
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

  li :global(.bit) {
    width: 12px;
    height: 12px;
  }
</style>
