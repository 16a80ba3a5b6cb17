<!-- CodeMirror, showing one file at a time. Each keeps its cursor and its undo history. -->
<script lang="ts">
  import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
  import { indentUnit } from '@codemirror/language';
  import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
  import { searchKeymap } from '@codemirror/search';
  import { Annotation, Compartment, EditorState } from '@codemirror/state';
  import {
    EditorView,
    highlightActiveLineGutter,
    highlightSpecialChars,
    keymap,
    type ViewUpdate,
  } from '@codemirror/view';
  import { onDestroy, untrack } from 'svelte';
  import { riscV, thumb } from './assembly';
  import { followLines, sharedEnds } from './lines';
  import { debuggerMarks, setMarks, type Marks } from './marks';
  import { theme } from './theme';

  export interface Fault {
    line: number;
    column?: number | null;
    width?: number | null;
    message: string;
  }

  interface Props {
    name: string;
    text: string;
    readOnly: boolean;
    isRiscV: boolean;
    marks: Marks;
    faults: Fault[];
    /** Each new one is brought into sight, and gets the cursor. */
    goal: { line: number; column?: number | null; focus?: boolean } | undefined;
    ontext: (text: string) => void;
    onbreakpoints: (lines: number[]) => void;
  }

  const { name, text, readOnly, isRiscV, marks, faults, goal, ontext, onbreakpoints }: Props =
    $props();

  /** Lines of context that are kept around a goal. */
  const MARGIN_PX = 36;
  const fromOutside = Annotation.define<boolean>();
  const settings = new Compartment();
  // The desktop app allows only styles that have the nonce of the page's own.
  const nonce = EditorView.cspNonce.of(
    document.querySelector<HTMLElement>('style[nonce]')?.nonce ?? '',
  );
  const view = new EditorView({ extensions: nonce });
  const left: Record<string, { state: EditorState; top: number }> = Object.create(null);
  /** The file in the view, and its text as the workspace has it. */
  let held: { name: string; text: string } | undefined;

  export function cursorLine(): number {
    return view.state.doc.lineAt(view.state.selection.main.head).number;
  }

  export function toggleBreakpoint(line = cursorLine()): void {
    const others = marks.breakpoints.filter((other) => other !== line);
    onbreakpoints(others.length < marks.breakpoints.length ? others : [...others, line]);
  }

  function changed({ docChanged, transactions, startState, changes, state }: ViewUpdate): void {
    if (!docChanged || !held || transactions.some((it) => it.annotation(fromOutside))) return;
    const lines = followLines(marks.breakpoints, startState.doc, changes, state.doc);
    if (`${lines}` !== `${marks.breakpoints}`) onbreakpoints(lines);
    held.text = state.doc.toString();
    ontext(held.text);
  }

  const extensions = [
    debuggerMarks(toggleBreakpoint),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    history(),
    indentUnit.of('    '),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    theme,
    nonce,
    settings.of([]),
    EditorView.updateListener.of(changed),
    // The page takes dropped files, which CodeMirror would paste.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  ];

  function show(): void {
    if (held?.name !== name) {
      if (held) left[held.name] = { state: view.state, top: view.scrollDOM.scrollTop };
      view.setState(left[name]?.state ?? EditorState.create({ doc: text, extensions }));
      view.scrollDOM.scrollTop = left[name]?.top ?? 0;
    } else if (held.text === text) return;
    held = { name, text };
    const [old, now] = [view.state.doc.toString(), view.state.toText(text).toString()];
    if (old === now) return;
    const [head, tail] = sharedEnds(old, now);
    view.dispatch({
      changes: { from: head, to: old.length - tail, insert: now.slice(head, now.length - tail) },
      annotations: fromOutside.of(true),
    });
  }

  /** Without a column, a line's first word. */
  function rangeOf({ line, column, width }: Omit<Fault, 'message'>): { from: number; to: number } {
    const { doc } = view.state;
    const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    const start = Math.min(to, column ? from + column - 1 : to - text.trimStart().length);
    return { from: start, to: width ? Math.min(to, start + width) : to };
  }

  const diagnosticOf = (fault: Fault): Diagnostic => ({
    ...rangeOf(fault),
    severity: 'error',
    message: fault.message,
  });

  // A file's state is put in the view first. Whatever reads `name` is then applied to it anew.
  $effect(show);
  $effect(() => {
    const attributes = { 'aria-label': `Source of ${name}`, tabindex: '0' };
    const chosen = [
      isRiscV ? riscV : thumb,
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of(attributes),
    ];
    view.dispatch({ effects: settings.reconfigure(chosen) });
  });
  $effect(() => view.dispatch({ effects: setMarks.of(marks) }));
  $effect(() => view.dispatch(setDiagnostics(view.state, faults.map(diagnosticOf))));
  $effect(() => {
    if (!goal) return;
    const { from } = rangeOf(goal);
    const { top, bottom } = view.lineBlockAt(from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    const isNear = bottom > scrollTop - MARGIN_PX && top < scrollTop + clientHeight + MARGIN_PX;
    const start = view.state.doc.lineAt(from).from;
    const place = { y: isNear ? 'nearest' : 'center', yMargin: MARGIN_PX } as const;
    view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(start, place),
    });
    if (goal.focus) untrack(() => view.focus());
  });
  onDestroy(() => view.destroy());
</script>

<div {@attach (parent) => parent.append(view.dom)}></div>

<style>
  div {
    flex: 1;
    min-height: 0;
  }
</style>
