<!-- The lesson on why a table GHASH leaks and Karatsuba does not. -->
<script lang="ts">
  import { programName } from '../../compare/traces/secrets';
  import { Asked } from '../../core/asked.svelte';
  import Unanswered from '../../parts/Unanswered.svelte';
  import Working from '../../parts/Working.svelte';
  import { openRoutine } from '../../program/open';
  import { workspace } from '../../workspace/store.svelte';
  import PageGuide from '../PageGuide.svelte';
  import Keys from './Keys.svelte';
  import { PAGES } from './pages';
  import Pictures from './Pictures.svelte';
  import { CORE, KEYS, MESSAGE, judge, secretsWith, traceBoth } from './runs';

  let { page = $bindable() }: { page: number } = $props();

  const index = $derived(PAGES[page] ? page : 0);
  const { id } = $derived(PAGES[index] ?? PAGES[0]);
  const isLast = $derived(index === PAGES.length - 1);
  const isJudged = $derived(id === 'verdicts' || id === 'price');
  const hasKeys = $derived(!isJudged && id !== 'table');
  const key = $derived(workspace.learn.key ?? KEYS[1]);

  const traces = new Asked(() => (hasKeys ? key : KEYS[1]), traceBoth);
  const judged = new Asked(
    () => isJudged || undefined,
    (_, simulator) => judge(simulator),
  );
  const asked = $derived(isJudged ? judged : traces);

  function turnTo(to: number): void {
    page = to;
    scrollTo(0, 0);
  }

  function openInCompare(): void {
    openRoutine({ name: 'ghash/table', key: KEYS[0], input: MESSAGE }, { core: CORE });
    const b = traces.last?.table.comparison.secrets[1] ?? secretsWith(KEYS[1]);
    const of = programName(workspace.program);
    Object.assign(workspace.compare, { view: 'traces', traces: { of, a: [], b }, declassify: '' });
    workspace.area = 'compare';
  }
</script>

<div class="lesson">
  <PageGuide pages={PAGES} at={index} onturn={turnTo}>
    <button class="primary" onclick={() => (isLast ? openInCompare() : turnTo(index + 1))}>
      {isLast ? 'Explore it in Compare' : 'Next'}
    </button>
  </PageGuide>

  <section class="panel pictures" aria-label="Picture" aria-busy={asked.pending}>
    {#if hasKeys}
      <Keys
        bind:key={() => key, (typed) => (workspace.learn.key = typed)}
        invalid={traces.error?.kind === 'bad_input'}
      />
    {/if}
    <Working of={asked.simulator} doing="Running" />
    {#if asked.error}
      <Unanswered problem={asked.error} again={() => asked.again()} />
      {#if hasKeys && asked.error.kind === 'bad_input'}
        <p>
          A key is 32 hex digits.
          <button onclick={() => (workspace.learn.key = undefined)}>Put key B back</button>
        </p>
      {/if}
    {:else}
      <Pictures {id} traces={traces.last} judged={judged.last} />
      <p class="quiet source">Simulated just now, on {CORE}.</p>
    {/if}
  </section>
</div>

<style>
  .lesson {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    align-items: start;
  }

  section {
    display: flex;
    flex-direction: column;
    gap: 12px;
    padding: 12px 14px;
  }

  .source {
    font-size: 12px;
  }

  @media (max-width: 999.9px) {
    .lesson {
      padding-bottom: 56px;
    }
  }

  @media (min-width: 1000px) {
    .lesson {
      grid-template-columns: minmax(400px, 5fr) minmax(0, 7fr);
    }
  }
</style>
