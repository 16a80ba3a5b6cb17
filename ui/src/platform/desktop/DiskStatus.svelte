<!-- How the user's files stand to the disk, so that no verdict is taken for another file's. -->
<script lang="ts">
  import Notice from '../../parts/Notice.svelte';
  import ProblemNote from '../../parts/ProblemNote.svelte';
  import { workspace } from '../../workspace/store.svelte';
  import { confirm } from './questions.svelte';
  import { isEdited, takeFromDisk, unwatch, watches, type Watch } from './watched.svelte';

  const MOST_NAMES = 6;

  const inStep = $derived(watches.filter((it) => !it.problem && !it.rival && !isEdited(it)));
  const unwatched = $derived(
    workspace.program.own.files.filter((file) => !watches.some(({ name }) => name === file.name)),
  );

  function names(files: { name: string }[]): string {
    const first = files
      .slice(0, MOST_NAMES)
      .map(({ name }) => name)
      .join(', ');
    return files.length > MOST_NAMES ? `${first} and ${files.length - MOST_NAMES} more` : first;
  }

  async function load(watch: Watch): Promise<void> {
    if (await confirm(`Discard the copy of ${watch.name} that is here?`)) takeFromDisk(watch);
  }
</script>

<p role="group" aria-label="Files on disk">
  {#if inStep.length > 0}
    <span class="good" title={inStep.map(({ path }) => path).join('\n')}>
      ● Watching {names(inStep)}
    </span>
  {/if}
  {#if unwatched.length > 0}
    <span class="quiet">Only here, and not watched: {names(unwatched)}</span>
  {/if}
</p>
{#each watches as watch (watch.name)}
  {#if watch.problem}
    <Notice>
      <ProblemNote
        problem={{ message: watch.problem, hint: `what is here is an earlier ${watch.name}` }}
      />
      <button class="small" onclick={() => unwatch(watch)}>Stop watching</button>
    </Notice>
  {:else if watch.rival}
    <ProblemNote
      problem={{
        message: `a source includes ${watch.rival}, but the results use ${watch.path} in its place`,
        hint: `remove ${watch.name}, and the sources that are not of this program`,
      }}
    />
  {:else if isEdited(watch)}
    <Notice>
      <p class="warn">
        <b>{watch.name}</b>
        {watch.inConflict ? 'has changed on disk' : 'is edited here'}. The results are for the copy
        here.
      </p>
      <button class="small" title={watch.path} onclick={() => load(watch)}>Load from disk</button>
    </Notice>
  {/if}
{/each}

<style>
  [role='group'] {
    display: flex;
    flex-wrap: wrap;
    gap: 0 16px;
    font-size: 12px;
    overflow-wrap: anywhere;
  }

  [role='group']:not(:has(span)) {
    display: none;
  }
</style>
