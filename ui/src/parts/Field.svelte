<script lang="ts">
  interface Props {
    label: string;
    value: string;
    invalid: boolean;
    placeholder: string;
    /** In characters. Without it, the field takes the room that there is. */
    width?: number;
    /** The id of a `datalist`. */
    list?: string;
  }

  let { label, value = $bindable(), invalid, placeholder, width, list }: Props = $props();
</script>

<label class={{ wide: !width }}>
  {label}
  <input
    type="text"
    bind:value
    aria-invalid={invalid}
    {placeholder}
    {list}
    style:width={width && `${width + 3}ch`}
    spellcheck="false"
    autocomplete="off"
    autocapitalize="off"
  />
</label>

<style>
  label {
    display: flex;
    gap: 6px;
    align-items: center;
    min-width: 0;
    white-space: nowrap;
  }

  input {
    min-width: 0;
  }

  .wide {
    flex: 1 1 400px;
  }

  .wide input {
    flex: 1;
  }
</style>
