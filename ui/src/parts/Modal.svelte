<!-- A dialog that is open for as long as it is mounted. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** It is given the value of the button that was pressed. Escape gives none. */
    onclose: (value: string) => void;
    children: Snippet;
    buttons: Snippet;
  }

  const { label, onclose, children, buttons }: Props = $props();
</script>

<dialog
  class="panel"
  aria-label={label}
  onclose={({ currentTarget }) => onclose(currentTarget.returnValue)}
  {@attach (dialog) => dialog.showModal()}
>
  <form method="dialog">
    {@render children()}
    <div>{@render buttons()}</div>
  </form>
</dialog>

<style>
  dialog {
    width: min(520px, 92vw);
    color: inherit;
  }

  dialog::backdrop {
    background: #0006;
  }

  form {
    display: grid;
    gap: 8px;
    padding: 6px 0;
  }

  div {
    display: flex;
    gap: 8px;
    justify-self: end;
  }
</style>
