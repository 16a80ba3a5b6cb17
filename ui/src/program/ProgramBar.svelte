<!-- Chooses what runs, on what, and with which inputs. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Problem } from '../core/client.svelte';
  import type { Listing, ProgramInfo } from '../generated/protocol';
  import { workspace } from '../workspace/store.svelte';
  import Arguments from './Arguments.svelte';
  import CatalogInputs from './CatalogInputs.svelte';
  import * as choose from './choose';
  import Field from '../parts/Field.svelte';

  interface Props {
    listing: Listing | undefined;
    /** Its `field` is marked. */
    problem: Problem | undefined;
    /** Offered for the entry of the user's own code. */
    entries?: string[];
    /** Whether the inputs are folded out. */
    open?: boolean;
    /** Goes at the end of the row. */
    children?: Snippet;
  }

  let { listing, problem, entries = [], open = $bindable(false), children }: Props = $props();

  const OWN_CODE = '';
  const IN_THE_ROW = ['program', 'core', 'board'];
  const INPUTS = /^(key|input|size|iv|aad|tag|entry|arg\d+|defines|seed|max_instructions)$/;
  const id = $props.id();

  const program = $derived(workspace.program);
  const routine = $derived(choose.routineOf(program, listing));
  const cipher = $derived(choose.cipherOf(program.catalog.name));
  const programs = $derived(listing?.programs ?? []);
  const ciphers = $derived(new Set(programs.map(({ name }) => choose.cipherOf(name))));
  const variants = $derived(programs.filter(({ name }) => choose.cipherOf(name) === cipher));
  const core = $derived(choose.coreOf(program, listing));
  const cores = $derived(listing ? choose.coresOf(program, listing) : []);
  const boards = $derived(listing ? choose.boardsOf(core, listing) : []);
  const atFault = $derived(problem?.field ?? undefined);
  const [badProgram, badCore, badBoard] = $derived(IN_THE_ROW.map((field) => field === atFault));

  function variantName({ name, constant_time }: ProgramInfo): string {
    if (name === cipher) return 'fastest constant-time';
    return name.slice(cipher.length + 1) + (constant_time ? '' : ' (leaks)');
  }

  function chooseProgram(name: string): void {
    if (name === OWN_CODE) choose.chooseOwnCode(program);
    else if (listing) {
      // Coming back from own code finds the variant that was left.
      const isBack = program.kind === 'own' && name === cipher;
      choose.chooseRoutine(program, listing, isBack ? program.catalog.name : name);
    }
  }

  $effect(() => {
    if (INPUTS.test(atFault ?? '')) open = true;
  });
</script>

<!-- A link may name what the lists lack. It is shown all the same, and the core says what is wrong. -->
{#snippet stray(value: string, known: boolean)}
  {#if !known}<option {value}>{value.slice(0, 40)}</option>{/if}
{/snippet}

<section aria-label="Program and inputs">
  <div class="row">
    <label>
      Program
      <select
        aria-label="Program"
        aria-invalid={badProgram}
        value={program.kind === 'own' ? OWN_CODE : cipher}
        onchange={({ currentTarget }) => chooseProgram(currentTarget.value)}
      >
        <option value={OWN_CODE}>Your own code</option>
        <optgroup label="Catalog">
          {@render stray(cipher, ciphers.has(cipher))}
          {#each ciphers as name (name)}<option value={name}>{name}</option>{/each}
        </optgroup>
      </select>
    </label>
    {#if program.kind === 'catalog'}
      <select
        class="variant"
        aria-label="Variant"
        title={routine?.summary}
        value={program.catalog.name}
        onchange={({ currentTarget }) => chooseProgram(currentTarget.value)}
      >
        {@render stray(program.catalog.name, routine !== undefined)}
        {#each variants as variant (variant.name)}
          <option value={variant.name} title={variant.summary}>{variantName(variant)}</option>
        {/each}
      </select>
    {/if}
    <label>
      Core
      <select
        aria-label="Core"
        aria-invalid={badCore}
        title={listing?.cores.find(({ name }) => name === core)?.description}
        value={core}
        onchange={({ currentTarget }) =>
          listing && choose.chooseCore(program, listing, currentTarget.value)}
      >
        {@render stray(core, cores.includes(core))}
        {#each cores as name (name)}<option value={name}>{name}</option>{/each}
      </select>
    </label>
    <label>
      Board
      <select aria-label="Board" aria-invalid={badBoard} bind:value={program.board}>
        <option value="">no wait states</option>
        {@render stray(
          program.board,
          !program.board || boards.some((b) => b.name === program.board),
        )}
        {#each boards as { name, caveat } (name)}
          <option value={name} title={caveat}>{name}</option>
        {/each}
      </select>
    </label>
    <label title="Count the second of two runs, with caches and the branch predictor trained">
      <input type="checkbox" bind:checked={program.warm} />
      Warm
    </label>
    <button aria-expanded={open} aria-controls="{id}-inputs" onclick={() => (open = !open)}>
      Inputs <span aria-hidden="true">{open ? '▴' : '▾'}</span>
    </button>
    {@render children?.()}
  </div>

  <div id="{id}-inputs" class="panel row" hidden={!open}>
    {#if program.kind === 'own'}
      <Arguments {atFault} />
      <Field
        label="Entry"
        bind:value={program.own.entry}
        invalid={atFault === 'entry'}
        placeholder={(entries.length === 1 && entries[0]) || 'the function to call'}
        width={26}
        list="{id}-entries"
      />
      <datalist id="{id}-entries">
        {#each new Set(entries) as entry (entry)}<option value={entry}></option>{/each}
      </datalist>
      <Field
        label="Defines"
        bind:value={program.own.defines}
        invalid={atFault === 'defines'}
        placeholder="NAME=VALUE …"
        width={26}
      />
    {:else if routine}
      <CatalogInputs {routine} {atFault} />
    {/if}
    <Field
      label="Seed"
      bind:value={program.seed}
      invalid={atFault === 'seed'}
      placeholder="0"
      width={6}
    />
    <Field
      label="Instruction limit"
      bind:value={program.maxInstructions}
      invalid={atFault === 'max_instructions'}
      placeholder="default"
      width={12}
    />
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 6px;
  }

  .row:not([hidden]) {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 12px;
    align-items: center;
  }

  label {
    display: flex;
    gap: 6px;
    align-items: center;
  }

  input[type='checkbox'] {
    margin: 0;
  }

  .variant {
    max-width: min(100%, 220px);
    margin-left: -6px;
  }

  select[aria-invalid='true'] {
    border-color: var(--bad);
  }
</style>
