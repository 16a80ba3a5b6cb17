<!-- A file that is picked, or dropped anywhere on the page. -->
<script lang="ts">
  import { platform } from '#platform';
  import type { Picked } from '../platform/platform';
  import { fileSize } from './units';

  interface Props {
    file: Picked | undefined;
    /** Whether it is on screen. */
    active: boolean;
    disabled: boolean;
  }

  let { file = $bindable(), active, disabled }: Props = $props();
  let hovering: boolean = $state(false);

  $effect(() => {
    if (!active) return;
    return platform.acceptDrops({
      onhover: (over) => (hovering = over && !disabled),
      ondrop: ([first]) => (file = (!disabled && first) || file),
    });
  });

  async function pickNatively(event: Event): Promise<void> {
    if (!platform.desktop) return;
    event.preventDefault();
    file = (await platform.desktop.chooseFiles('data'))[0] ?? file;
  }

  function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    file = input.files?.[0] ?? file;
    // So that the same file, once changed, can be picked again.
    input.value = '';
  }
</script>

<label class={{ hovering }}>
  <input type="file" onclick={pickNatively} onchange={pick} />
  {#if file}
    <span><strong>{file.name}</strong> ({fileSize(file.size)})</span>
    <span class="quiet"><u>Choose a file</u> or drop one, to replace it</span>
  {:else}
    <span><u>Choose a file</u> or drop one here</span>
  {/if}
</label>

<style>
  label {
    position: relative;
    display: grid;
    place-content: center;
    min-height: 110px;
    padding: 12px;
    border: 2px dashed var(--line);
    border-radius: 8px;
    cursor: pointer;
    overflow-wrap: anywhere;
    text-align: center;
  }

  label:hover,
  .hovering {
    border-color: var(--accent);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }

  input {
    position: absolute;
    width: 1px;
    opacity: 0;
  }

  u {
    color: var(--accent);
  }
</style>
