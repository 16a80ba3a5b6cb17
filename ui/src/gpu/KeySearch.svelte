<script lang="ts" module>
  import type { SearchProgress } from '../generated/protocol';
  import type { Device } from './backends.svelte';

  /** The last search. It outlives the area, so that one cut short by leaving can be resumed. */
  let last: { inputs: string; device: Device; progress: SearchProgress } | undefined = $state.raw();
</script>

<script lang="ts">
  import { platform } from '#platform';
  import type { Problem } from '../core/client.svelte';
  import { coalesced } from '../core/coalesced';
  import type { SearchExample, SearchSpec, SearchSurvey } from '../generated/protocol';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import type { Picked } from '../platform/platform';
  import { workspace } from '../workspace/store.svelte';
  import { keepCheckpoint, keptCheckpoint } from './checkpoint';
  import CipherChoice from './CipherChoice.svelte';
  import Field from './Field.svelte';
  import SearchStatus from './SearchStatus.svelte';
  import StartButton from './StartButton.svelte';
  import type { TaskProps } from './task';
  import { many } from './units';

  const { backends, device, ciphers }: TaskProps = $props();

  const MOST_BITS = 64;
  const FIELDS = [
    ['plaintext', 'Plaintext', 'one block or more'],
    ['ciphertext', 'Ciphertext', 'what the key makes of it'],
    ['key', 'Key', 'as far as it is known'],
    ['mask', 'Mask', 'its set bits are the unknown ones'],
  ] as const;

  const saved = $derived(workspace.gpu.search);
  const isOwn = $derived(saved.source === 'own');
  const exampleBits = $derived(Math.min(Math.max(saved.example.bits, 1), MOST_BITS));
  const running = $derived(backends.job === 'search');

  let example: SearchExample | undefined = $state.raw();
  /** The search that the form describes, once the core has checked it. */
  let ready: { spec: Omit<SearchSpec, 'on'>; survey: SearchSurvey } | undefined = $state.raw();
  let mistake: Problem | undefined = $state.raw();
  let problem: Problem | undefined = $state.raw();
  let checked: Promise<void> = Promise.resolve();

  /** Where the slider was put, until the user's mask says the same. */
  let wantedBits: number | undefined = $state();
  const bits = $derived(isOwn ? (wantedBits ?? ready?.survey.unknown_bits) : exampleBits);
  const inputs = $derived(JSON.stringify(ready?.spec));
  const shown = $derived(last?.inputs === inputs ? last : undefined);
  const canResume = $derived(shown !== undefined && !shown.progress.result.finished);

  async function check(): Promise<void> {
    const { cipher } = saved;
    const [wanted, seed] = [wantedBits, saved.example.seed % 2 ** 32];
    const unknown_bits = wanted ?? exampleBits;
    const made = await backends.look({ type: 'example', cipher, unknown_bits, seed });
    example = made.result;
    if (example && isOwn && wanted) saved.own.mask = example.mask;
    const given = isOwn ? saved.own : example;
    if (!given) {
      [ready, mistake] = [undefined, made.error];
      return;
    }
    const { plaintext, ciphertext, key, mask } = given;
    const blocks = { plaintexts: [plaintext], ciphertexts: [ciphertext] };
    const spec = { cipher, ...blocks, key, mask, all: false, shard: null };
    const { result, error } = await backends.look({
      type: 'survey',
      spec: { ...spec, on: device.on },
    });
    [ready, mistake, problem] = [result && { spec, survey: result }, error, undefined];
    if (wantedBits === wanted) wantedBits = undefined;
  }

  const recheck = coalesced(() => (checked = check()));
  $effect(() => {
    $state.snapshot([saved, wantedBits]);
    queueMicrotask(recheck);
  });

  /** An empty form starts from the example. */
  function useOwn(): void {
    if (!example || Object.values(saved.own).some(Boolean)) return;
    for (const [field] of FIELDS) saved.own[field] = example[field];
  }

  function setBits(count: number): void {
    if (isOwn) wantedBits = count;
    else saved.example.bits = count;
  }

  /** `from` is a checkpoint, or says whether to go on from the last. */
  async function search(from: string | boolean): Promise<void> {
    for (let seen; seen !== checked;) await (seen = checked);
    if (!ready) return;
    const run = { inputs, device };
    const spec = { ...ready.spec, on: device.on };
    const resumed = (from && canResume && shown?.progress.checkpoint) || null;
    const checkpoint = typeof from === 'string' ? from : resumed;
    if (!checkpoint) last = undefined;
    problem = undefined;
    problem = await backends.run('search', async (ask) => {
      let { result: progress } = await ask({ type: 'search', spec, checkpoint });
      if (progress.result.finished) last = { ...run, progress };
      while (!progress.result.finished) {
        progress = (await ask({ type: 'search_on' })).result;
        last = { ...run, progress };
        keepCheckpoint(progress.checkpoint);
      }
    });
  }

  async function openCheckpoint([file]: Picked[]): Promise<void> {
    try {
      if (file) await search(new TextDecoder().decode(await file.arrayBuffer()));
    } catch (why) {
      problem = { message: `${why}` };
    }
  }

  $effect(() => {
    if (!platform.desktop || workspace.area !== 'gpu' || workspace.gpu.task !== 'search') return;
    const ondrop = (files: Picked[]): void => void (backends.job || openCheckpoint(files));
    return platform.acceptDrops({ onhover: () => undefined, ondrop });
  });
</script>

<p>
  Given a block, its ciphertext and most of the key, the device tries every value of the bits that
  are missing.
</p>

<fieldset disabled={running}>
  <div class="row">
    <CipherChoice ciphers={ciphers.filter((it) => it.has_kernels)} bind:value={saved.cipher} />
    <div class="row" role="radiogroup" aria-label="What to search">
      <label>
        <input type="radio" name="source" value="example" bind:group={saved.source} /> An example
      </label>
      <label>
        <input type="radio" name="source" value="own" bind:group={saved.source} onchange={useOwn} /> My
        own
      </label>
    </div>
    {#if isOwn}
      <span class="quiet note">
        In hex. These are kept on this machine, and go into a share link.
      </span>
    {:else}
      <button class="small" onclick={() => (saved.example.seed += 1)}>Plant another key</button>
    {/if}
  </div>
  <div class="fields">
    {#each FIELDS as [field, label, note] (field)}
      {#if isOwn}
        <Field {label} bind:value={saved.own[field]} invalid={mistake?.field === field}>
          {note}
        </Field>
      {:else}
        <Field {label} value={example?.[field] ?? ''} readonly>{note}</Field>
      {/if}
    {/each}
    <div class="bits">
      <label for="unknown-bits">Unknown bits</label>
      <input
        id="unknown-bits"
        type="range"
        min="1"
        max={MOST_BITS}
        bind:value={() => bits ?? exampleBits, setBits}
      />
      {#if bits !== undefined}
        <span><strong>{bits}</strong> <span class="quiet">({many(2 ** bits)} keys)</span></span>
      {/if}
    </div>
  </div>
</fieldset>

<div class="row">
  <StartButton
    {backends}
    job="search"
    label={canResume ? 'Resume' : 'Search'}
    disabled={!ready}
    onstart={() => search(true)}
  />
  {#if canResume && !backends.job}<button onclick={() => search(false)}>Start over</button>{/if}
  {#if platform.desktop && !backends.job}
    {const { chooseFiles } = platform.desktop}
    {const kept = $derived(!last && keptCheckpoint())}
    {#if kept}
      <button disabled={!ready} onclick={() => search(kept)}>Resume the last search</button>
    {/if}
    <button disabled={!ready} onclick={async () => openCheckpoint(await chooseFiles('checkpoint'))}>
      Open a checkpoint…
    </button>
  {/if}
  {#if mistake}
    <ProblemNote problem={mistake} />
  {:else if problem && problem.kind !== 'cancelled'}
    <ProblemNote {problem} />
  {/if}
</div>

{#if ready}
  <SearchStatus
    pattern={ready.survey.pattern}
    planted={isOwn ? undefined : example?.planted}
    run={shown}
    {running}
  />
{/if}

<style>
  .fields {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }

  .note {
    font-size: 12px;
  }

  .bits {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 10px;
    align-items: center;
    min-height: 30px;
  }

  .bits label {
    width: 96px;
  }

  .bits input {
    flex: 1 1 260px;
    max-width: 400px;
    margin: 0;
  }
</style>
