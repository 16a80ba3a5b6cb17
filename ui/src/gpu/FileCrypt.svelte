<script lang="ts" module>
  import { SvelteMap } from 'svelte/reactivity';
  import type { Picked } from '../platform/platform';

  // These are no part of the workspace, so they are neither stored nor shared. They outlive the
  // area, as a download cannot be decrypted without them.
  let key: string = $state('');
  let iv: string = $state('');
  /** The first file that each CTR keystream has encrypted. */
  const spent = new SvelteMap<string, Picked>();
</script>

<script lang="ts">
  import type { Problem } from '../core/client.svelte';
  import { platform } from '#platform';
  import type { CryptResult } from '../generated/protocol';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import { workspace } from '../workspace/store.svelte';
  import { described, type Device } from './backends.svelte';
  import CipherChoice from './CipherChoice.svelte';
  import Field from './Field.svelte';
  import FileChoice from './FileChoice.svelte';
  import { cryptFile } from './pieces';
  import StartButton from './StartButton.svelte';
  import type { TaskProps } from './task';
  import { duration, figure, fileSize } from './units';

  const { backends, device, ciphers }: TaskProps = $props();

  const saved = $derived(workspace.gpu.file);
  const cipher = $derived(ciphers.find(({ name }) => name === saved.cipher));
  const needsCpu = $derived(cipher?.has_kernels === false && device.kind !== 'CPU');
  const decrypt = $derived(saved.direction === 'decrypt');
  const running = $derived(backends.job === 'file');

  let file: Picked | undefined = $state.raw();

  let soFar: CryptResult | undefined = $state.raw();
  /** The desktop app has written it to the path `name`. A browser holds it as `blob`. */
  let output: { name: string; blob?: Blob; device: Device } | undefined = $state.raw();
  let problem: Problem | undefined = $state.raw();

  const isCtrEncryption = $derived(saved.mode === 'ctr' && !decrypt);
  const keystream = $derived([saved.cipher, key, iv].join().replace(/\s|0x/gi, '').toLowerCase());
  const spentOn = $derived(isCtrEncryption ? spent.get(keystream) : undefined);

  // What is shown always belongs to the form above it.
  $effect(() => {
    void [file, key, iv, $state.snapshot(saved)];
    soFar = output = problem = undefined;
  });

  function random(bytes = 0): string {
    const drawn = crypto.getRandomValues(new Uint8Array(bytes));
    return Array.from(drawn, (byte) => byte.toString(16).padStart(2, '0')).join('');
  }

  function outputName(name: string): string {
    return decrypt ? (/^(.+)\.enc$/.exec(name)?.[1] ?? `${name}.dec`) : `${name}.enc`;
  }

  async function start(input: Picked): Promise<void> {
    const used = (needsCpu && backends.found?.cpu) || device;
    const { cipher, mode } = saved;
    const spec = { cipher, mode, decrypt, key, iv: mode === 'ctr' ? iv : null, on: used.on };
    soFar = output = problem = undefined;
    const { desktop } = platform;
    const name = desktop
      ? await desktop.chooseOutput(outputName(input.name))
      : outputName(input.name);
    if (name === undefined) return;
    const show = (result: CryptResult): void => void (soFar = result);
    let blob: Blob | undefined;
    let failure: Problem | undefined;
    const stopped = await backends.run('file', async (ask, over) => {
      if (!desktop) return (blob = await cryptFile(ask, input as File, spec, show));
      const job = { spec, input, output: name };
      ({ result: soFar, error: failure } = await desktop.cryptFile(job, show, over));
    });
    problem = stopped ?? failure;
    if (problem) return;
    // A file on disk may have changed by the next time, so it never counts as the same one.
    if (isCtrEncryption && !spentOn) spent.set(keystream, desktop ? { ...input } : input);
    output = { name, blob, device: used };
    if (blob) platform.save(name, blob);
  }
</script>

<p>
  The file stays on this machine, and the result is that of
  <code>slicescope {saved.direction}</code>.
  <strong>There is no authentication:</strong> a wrong key or a changed file gives wrong bytes, and no
  error.
</p>

<fieldset disabled={running}>
  <FileChoice
    bind:file
    active={workspace.area === 'gpu' && workspace.gpu.task === 'file'}
    disabled={running}
  />
  <div class="row">
    <CipherChoice {ciphers} bind:value={saved.cipher} />
    <label>
      Mode
      <select bind:value={saved.mode}>
        <option value="ctr">CTR</option>
        <option value="ecb">ECB</option>
      </select>
    </label>
    <div class="row" role="radiogroup" aria-label="Direction">
      <label>
        <input type="radio" name="direction" value="encrypt" bind:group={saved.direction} /> Encrypt
      </label>
      <label>
        <input type="radio" name="direction" value="decrypt" bind:group={saved.direction} /> Decrypt
      </label>
    </div>
    {#if needsCpu}<span class="quiet">
        This cipher has no GPU kernel, so it runs on the CPU.
      </span>{/if}
  </div>
  <Field
    label="Key"
    bind:value={key}
    invalid={problem?.field === 'key'}
    placeholder={cipher && `${2 * cipher.key_bytes} hex digits`}
  >
    {#if !decrypt}
      <button class="small" onclick={() => (key = random(cipher?.key_bytes))}>Random key</button>
    {/if}
    never stored or put in a link, so keep a copy
  </Field>
  {#if saved.mode === 'ctr'}
    <Field
      label="IV"
      bind:value={iv}
      invalid={problem?.field === 'iv'}
      placeholder={cipher && `${2 * cipher.block_bytes} hex digits`}
    >
      {#if decrypt}
        the one that it was encrypted with
      {:else}
        <button class="small" onclick={() => (iv = random(cipher?.block_bytes))}>Random IV</button>
        a new one for each file; it is not in the output, so keep it too
      {/if}
    </Field>
    {#if file && spentOn && spentOn !== file && !(platform.desktop && output)}
      <p class="warn">
        This key and IV have encrypted {spentOn.name}. Take a new IV, or the two outputs give away
        the XOR of their files.
      </p>
    {/if}
  {:else}
    <p class="quiet">ECB takes whole blocks and adds no padding. Equal blocks stay equal.</p>
  {/if}
</fieldset>

<div class="row">
  <StartButton
    {backends}
    job="file"
    label={(decrypt ? 'Decrypt' : 'Encrypt') + (platform.desktop ? '…' : '')}
    disabled={!file}
    onstart={() => file && start(file)}
  />
  {#if !file}<span class="quiet">Choose a file first.</span>{/if}
  {#if problem && problem.kind !== 'cancelled'}<ProblemNote {problem} />{/if}
</div>

<div class={{ status: running || output || problem?.kind === 'cancelled' }} role="status">
  {#if running && file}
    <p aria-hidden="true">
      {soFar ? `${fileSize(soFar.bytes)} of ${fileSize(file.size)}…` : 'Starting…'}
    </p>
    <progress aria-label="Bytes done" value={soFar ? soFar.bytes / (file.size || 1) : 0}></progress>
  {:else if output && soFar}
    {const { name, blob, device } = $derived(output)}
    <p>
      <strong class="good">Done.</strong>
      <code>{name}</code> ({fileSize(soFar.bytes)})
      {#if blob}
        is on its way to your downloads.
        <button class="small" onclick={() => platform.save(name, blob)}>Download again</button>
      {:else}
        is saved.
      {/if}
    </p>
    <p class="quiet">
      {duration(soFar.seconds)} and {figure(soFar.gbit_per_s)} Gbit/s, set-up and reading included, measured
      on {described(device)}.
    </p>
  {:else if problem?.kind === 'cancelled'}
    <p>Cancelled. Nothing was saved.</p>
  {/if}
</div>

<style>
  .status {
    display: grid;
    gap: 6px;
    padding: 12px 14px;
    border-radius: 8px;
    background: var(--page);
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }

  button.small {
    margin-right: 6px;
    color: var(--text);
  }

  progress {
    width: 100%;
  }
</style>
