<!-- Chooses the file in the editor, and adds, renames and removes files. -->
<script lang="ts">
  import { platform } from '#platform';
  import { fileName } from '../format';
  import type { Picked } from '../platform/platform';
  import { INCLUDED } from '../program/target';
  import { workspace } from '../workspace/store.svelte';
  import { blobOf, type Files, type ListedFile } from './files.svelte';

  interface Props {
    files: Files;
    listed: ListedFile[];
    file: ListedFile | undefined;
    onopen: (name: string) => void;
    onfiles: (picked: Picked[]) => void;
    /** The user wants to see the next instruction. */
    onfollow: () => void;
  }

  const { files, listed, file, onopen, onfiles, onfollow }: Props = $props();

  const program = $derived(workspace.program);
  const name = $derived(file?.name ?? '');
  const isLinked = $derived(!program.own.unlinked.includes(name));
  let picker: HTMLInputElement;

  function labelOf({ name, origin }: ListedFile): string {
    if (origin === 'own')
      return program.own.unlinked.includes(name) ? `${name} (not linked)` : name;
    return name + { shipped: '', edited: ' (edited)', made: ' (read-only)' }[origin];
  }

  async function create(): Promise<void> {
    const question = 'A name for the new file. A .S file is linked; a .inc file is for including.';
    const name = (await platform.prompt(question, 'more.S'))?.trim();
    if (name !== undefined && files.create(name)) onopen(name);
  }

  async function rename(): Promise<void> {
    const next = (await platform.prompt(`A new name for ${name}`, name))?.trim();
    if (next !== undefined && files.rename(name, next)) onopen(next);
  }

  async function choose(): Promise<void> {
    if (platform.desktop) onfiles(await platform.desktop.chooseFiles('program'));
    else picker.click();
  }

  function pick(): void {
    onfiles([...(picker.files ?? [])]);
    picker.value = '';
  }
</script>

<div>
  <select
    aria-label="File"
    value={name}
    onchange={({ currentTarget }) => onopen(currentTarget.value)}
  >
    {#each listed as it (it.name)}<option value={it.name}>{labelOf(it)}</option>{/each}
  </select>
  <input
    bind:this={picker}
    type="file"
    hidden
    multiple
    accept=".S,.s,.inc,.h,.o,.a,.elf,.axf"
    onchange={pick}
  />
  <button
    class="small"
    title="Add .S, .inc, .o, .a or .elf files of your own. You can drop them on the page too."
    onclick={choose}
  >
    Open…
  </button>
  {#if program.kind === 'own'}<button class="small" onclick={create}>New</button>{/if}
  {#if file?.origin === 'own'}
    <button class="small" onclick={rename}>Rename</button>
    <button
      class="small"
      disabled={program.own.files.length === 0}
      onclick={async () =>
        (await platform.confirm(`Remove ${name} for good?`)) && files.remove(name)}
    >
      Remove
    </button>
  {/if}
  <button class="small" onclick={() => file && platform.save(fileName(name), blobOf(file))}>
    {platform.desktop ? 'Save…' : 'Download'}
  </button>
  {#if file?.origin === 'edited'}
    <button
      class="small"
      onclick={async () =>
        (await platform.confirm(`Discard your changes to ${name}?`)) && files.revert(name)}
    >
      Revert to shipped
    </button>
  {/if}
  {#if file?.origin === 'own' && !INCLUDED.test(name) && (program.own.files.length > 1 || !isLinked)}
    <label title="Whether this file is part of the program">
      <input type="checkbox" checked={isLinked} onchange={() => files.link(name, !isLinked)} />
      Link
    </label>
  {/if}
  <label class="last" title="Show the line inside a macro, and not the line that invokes it">
    <input type="checkbox" bind:checked={workspace.debug.intoMacros} onchange={onfollow} />
    Into macros
  </label>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    align-items: center;
    padding: 5px 8px;
    border-bottom: 1px solid var(--line);
    font-size: 12px;
  }

  select {
    flex: 1 1 110px;
    width: 0;
    max-width: 320px;
    height: 24px;
    padding: 0 4px;
    font-weight: 600;
    text-overflow: ellipsis;
  }

  label {
    display: flex;
    align-items: center;
  }

  .last {
    margin-left: auto;
  }
</style>
