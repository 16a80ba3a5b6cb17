<script lang="ts">
  import type { Cell } from '../generated/protocol';
  import './cells.css';

  interface Props {
    cell: Cell;
    /** The bit's value, if that is what to show in place of its origin. */
    value?: number;
    /** Its number in its word; a sample in the legend has none. */
    bit?: number;
    traded?: boolean;
  }

  const { cell, value, bit, traded = false }: Props = $props();

  const input = $derived(value === undefined && cell.kind === 'input' ? cell : undefined);
  const pair = $derived(value === undefined && cell.kind === 'pair' ? cell.groups : undefined);
  const look = $derived(value === undefined ? cell.kind : value ? 'one' : 'zero');
</script>

<span
  class={['bit', look, { keyed: input?.keyed, traded }]}
  data-bit={bit}
  data-group={input?.group}
  style:--first={pair && `var(--group-${pair[0]})`}
  style:--second={pair && `var(--group-${pair[1]})`}
>
  {bit === undefined ? '' : (value ?? input?.index)}
</span>
