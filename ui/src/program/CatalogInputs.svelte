<script lang="ts">
  import type { ProgramInfo } from '../generated/protocol';
  import { workspace } from '../workspace/store.svelte';
  import Field from '../parts/Field.svelte';

  const { routine, atFault }: { routine: ProgramInfo; atFault: string | undefined } = $props();

  const catalog = $derived(workspace.program.catalog);
  /** A value that a link has set stays in sight, even where it does not apply. */
  const shows = (field: 'iv' | 'aad' | 'tag' | 'decrypt'): boolean =>
    routine.takes.includes(field) || Boolean(catalog[field]);
</script>

<Field
  label="Key"
  bind:value={catalog.key}
  invalid={atFault === 'key'}
  placeholder="{routine.key_bytes} bytes of hex; random if empty"
/>
<Field
  label="Input"
  bind:value={catalog.input}
  invalid={atFault === 'input' && catalog.input !== ''}
  placeholder="hex, {routine.block_bytes} bytes a block; random if empty"
/>
{#if catalog.input.trim() === ''}
  <Field
    label="Input bytes"
    bind:value={catalog.size}
    invalid={atFault === 'size' || atFault === 'input'}
    placeholder="default"
    width={9}
  />
{/if}
{#if shows('iv')}
  <Field
    label="IV"
    bind:value={catalog.iv}
    invalid={atFault === 'iv'}
    placeholder="hex; random if empty"
  />
{/if}
{#if shows('aad')}
  <Field label="AAD" bind:value={catalog.aad} invalid={atFault === 'aad'} placeholder="hex" />
{/if}
{#if shows('decrypt')}
  <label>
    <input type="checkbox" bind:checked={catalog.decrypt} onchange={() => (catalog.tag = '')} />
    Decrypt
  </label>
{/if}
{#if shows('tag') && (catalog.decrypt || catalog.tag)}
  <Field
    label="Tag"
    bind:value={catalog.tag}
    invalid={atFault === 'tag'}
    placeholder="the tag that encrypting made"
  />
{/if}
