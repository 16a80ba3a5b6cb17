<script lang="ts">
  import { platform } from '#platform';
  import type { Problem } from '../core/client.svelte';
  import { useSimulator } from '../core/simulator';
  import Modal from '../parts/Modal.svelte';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import { editsIn } from '../program/edits';
  import { routineTarget } from '../program/target';
  import type { Workspace } from '../workspace/format';
  import { linkTo, usesProgram } from '../workspace/link';
  import { store, workspace } from '../workspace/store.svelte';

  const clerk = useSimulator();

  let made: { link?: string; copied?: boolean; problem?: Problem } = $state.raw({});

  async function copy(link: string): Promise<boolean> {
    try {
      await navigator.clipboard.writeText(link);
      return true;
    } catch {
      return false;
    }
  }

  /** Edits to other routines are not on screen, and so not for the link. */
  async function withoutOtherEdits(all: Workspace): Promise<Workspace> {
    const { program } = all;
    if (!usesProgram(all) || program.kind === 'own') return all;
    const target = { ...routineTarget(program), files: program.edits };
    const { result: edits, error } = await editsIn(target, clerk);
    clerk.cancel();
    if (error) throw new Error(error.message);
    return { ...all, program: { ...program, edits } };
  }

  async function share(): Promise<void> {
    try {
      const address = await linkTo(await withoutOtherEdits($state.snapshot(workspace)));
      // The window's own address means nothing to anyone else.
      const link = platform.desktop ? new URL(address).hash : address;
      made = { link, copied: await copy(link) };
    } catch (error) {
      made = { problem: { message: error instanceof Error ? error.message : `${error}` } };
    }
  }

  async function open(): Promise<void> {
    const link = (await platform.prompt('Paste a share link', ''))?.trim();
    if (link) await store.openLink(link.slice(Math.max(0, link.indexOf('#'))));
  }
</script>

{#if platform.desktop}<button onclick={open}>Open link</button>{/if}
<button onclick={share}>Share</button>

{#if made.problem || made.link}
  <Modal label="Share" onclose={() => (made = {})}>
    {#if made.problem}
      <ProblemNote problem={made.problem} />
    {:else if made.link}
      <h2>{made.copied ? 'The link is copied' : 'Copy this link'}</h2>
      <input
        type="text"
        readonly
        aria-label="Link"
        value={made.link}
        onfocus={({ currentTarget }) => currentTarget.select()}
      />
      <p class="quiet">
        It opens what you see now. Nothing is uploaded: it is all in the link, with {usesProgram(
          workspace,
        )
          ? 'the program’s files, your edits and '
          : ''}any key that you typed{workspace.area === 'gpu' ? ' for a search' : ''}.
      </p>
      {#if usesProgram(workspace) && workspace.program.kind === 'own' && workspace.program.own.files.length > 0}
        <p class="quiet">
          The files are {workspace.program.own.files.map(({ name }) => name).join(', ')}.
        </p>
      {/if}
      {#if platform.desktop}
        <p class="quiet">Paste it into Open link, or after the address of a Slicescope page.</p>
      {/if}
    {/if}
    {#snippet buttons()}
      {#if made.link && !made.copied}
        {const link = $derived(made.link)}
        <button type="button" onclick={async () => (made = { link, copied: await copy(link) })}>
          Copy
        </button>
      {/if}
      <button>Close</button>
    {/snippet}
  </Modal>
{/if}
