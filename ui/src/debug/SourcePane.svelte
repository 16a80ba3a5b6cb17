<!-- The editor, with the run drawn on it. It follows execution from file to file. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { Problem } from '../core/client.svelte';
  import { counted, fileName } from '../format';
  import type { Spot } from '../generated/protocol';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import type { Picked } from '../platform/platform';
  import { workspace } from '../workspace/store.svelte';
  import { gutterCosts } from './editor/costs';
  import Editor, { type Fault } from './editor/Editor.svelte';
  import { lineMap } from './editor/lines';
  import type { Marks } from './editor/marks';
  import FileBar from './FileBar.svelte';
  import { blobOf, textOf, type Files } from './files.svelte';
  import type { Session } from './session.svelte';

  interface Props {
    session: Session;
    files: Files;
    isRiscV: boolean;
    onfiles: (picked: Picked[]) => void;
    /** Goes at the foot. */
    children: Snippet;
  }

  const { session, files, isRiscV, onfiles, children }: Props = $props();

  type Goal = Spot & { column?: number | null; focus?: boolean; sought?: boolean };

  const saved = workspace.debug;
  let editor: Editor | undefined = $state();
  let chosen: string | undefined = $state();
  let goal: Goal | undefined = $state.raw();

  const opened = $derived(session.shown?.opened);
  const spots = $derived(session.shown?.view.spots ?? []);
  const spot = $derived(saved.intoMacros ? spots.at(-1) : spots[0]);
  const arrivals = $derived(session.shown?.arrivals);
  /** The files of an earlier program are not offered. */
  const isLatest = $derived(!session.pending && !session.problem);
  const made = $derived(opened?.files.filter(({ generated }) => generated || isLatest) ?? []);
  const listed = $derived(files.list(made));
  const file = $derived(listed.find(({ name }) => name === chosen) ?? listed[0]);
  const name = $derived(file?.name ?? '');
  const text = $derived(file && textOf(file));
  const readOnly = $derived(file?.origin === 'made');

  const ran = $derived(opened?.files.find((it) => it.name === name));
  const lineNow = $derived(lineMap(ran?.text ?? '', text ?? ''));
  const ranCosts = $derived(gutterCosts(ran?.costs ?? [], opened?.reasons ?? []));
  const costs = $derived(new Map(ranCosts.map(([line, cost]) => [lineNow(line) ?? 0, cost])));
  const breakpoints = $derived(saved.breakpoints.filter(isHere).map(({ line }) => line));

  const problem = $derived(session.problem ?? opened?.stopped ?? undefined);
  const places = $derived(problem ? placesOf(problem) : []);
  const faults: Fault[] = $derived.by(() => {
    const message = [problem?.message, problem?.hint].filter(Boolean).join('\n');
    return places.filter(isHere).map((place) => ({ ...place, message }));
  });
  const marks: Marks = $derived({
    breakpoints,
    costs,
    lines: [
      ...spots.filter(isHere).map((it) => ({
        line: lineNow(it.line) ?? 0,
        look: it === spot ? ('next' as const) : ('within' as const),
      })),
      ...faults.map(({ line }) => ({ line, look: 'faulty' as const })),
      ...(goal?.sought && isHere(goal) ? [{ line: goal.line, look: 'sought' as const }] : []),
    ],
  });

  function isHere({ file }: Spot): boolean {
    return file === name;
  }

  /** The line at fault, and then those of the macros that led there. */
  function placesOf({
    file,
    line,
    column,
    width,
    expansion = [],
  }: Problem): (Goal & Omit<Fault, 'message'>)[] {
    const through = expansion.map((place) => {
      const colon = place.lastIndexOf(':');
      return { file: place.slice(0, colon), line: Number(place.slice(colon + 1)) || 1 };
    });
    return file && line ? [{ file, line, column, width }, ...through] : [];
  }

  export function open(file: string): void {
    chosen = file;
    goal = undefined;
    saved.reading = { file, step: saved.step };
  }

  function goTo(place: Goal): void {
    open(place.file);
    goal = place;
  }

  /** Shows a line of the run, and marks it. */
  export function reveal(place: Spot): void {
    open(place.file);
    goal = { ...place, line: lineNow(place.line) ?? place.line, sought: true };
  }

  export function toggleBreakpoint(): void {
    editor?.toggleBreakpoint();
  }

  export function runToCursor(): void {
    if (editor) session.move({ to_line: { file: name, line: editor.cursorLine() } });
  }

  function setBreakpoints(lines: number[]): void {
    const others = saved.breakpoints.filter((it) => !isHere(it));
    saved.breakpoints = [...others, ...lines.map((line) => ({ file: name, line }))];
  }

  function write(text: string): void {
    if (chosen !== name || goal) open(name);
    files.write(name, text);
  }

  function follow(): void {
    if (!spot) return;
    chosen = spot.file;
    goal = { file: spot.file, line: lineNow(spot.line) ?? spot.line };
    saved.reading = undefined;
  }

  if (saved.reading?.step === saved.step) chosen = saved.reading.file;
  $effect(() => {
    if (arrivals === undefined) return;
    // The first view leaves the user in the file that they were reading, or have begun to edit.
    untrack(() => {
      const stays = arrivals === 0 && chosen !== undefined;
      if (!stays || (chosen === spot?.file && !document.activeElement?.closest('.cm-editor')))
        follow();
    });
  });
</script>

<section class="panel" aria-label="Source">
  <FileBar {files} {listed} {file} onopen={open} {onfiles} onfollow={follow} />
  {#if files.problem}
    <div class="note">
      <ProblemNote problem={files.problem} />
      <button class="small" onclick={() => (files.problem = undefined)}>Dismiss</button>
    </div>
  {/if}
  {#if text !== undefined}
    <Editor
      bind:this={editor}
      {name}
      {text}
      {readOnly}
      {isRiscV}
      {marks}
      {faults}
      goal={goal && isHere(goal) ? goal : undefined}
      ontext={write}
      onbreakpoints={setBreakpoints}
    />
  {:else}
    <p class="blank quiet">
      {#if file}
        {name} is compiled code, of {counted(blobOf(file).size, 'byte')}. Once it runs, its
        disassembly is among the files.
      {/if}
    </p>
  {/if}
  <footer>
    {#if problem && !problem.field && problem.kind !== 'cancelled'}
      <div class="note">
        <ProblemNote {problem} />
        {#if !session.problem}
          <button class="small" onclick={() => session.goTo(Infinity)}>
            Go to where it stopped
          </button>
        {:else}
          {#each places.slice(0, 4) as place, index (index)}
            <button class="small" onclick={() => goTo({ ...place, focus: true })}>
              {index === 0 ? 'Go to' : 'via'}
              {fileName(place.file)}:{place.line}
            </button>
          {/each}
        {/if}
      </div>
    {/if}
    {#if session.refused}<div class="note"><ProblemNote problem={session.refused} /></div>{/if}
    {@render children()}
  </footer>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-height: 0;
    padding: 0;
  }

  .blank {
    flex: 1;
    padding: 24px;
    overflow-wrap: anywhere;
  }

  footer {
    border-top: 1px solid var(--line);
  }

  .note {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 4px 6px;
    align-items: center;
    max-height: 130px;
    padding: 6px 8px 2px;
    overflow: auto;
    font-size: 13px;
  }
</style>
