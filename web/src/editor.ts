// The text editor, with findings underlined in place.

import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import type { Edit, Finding } from "./protocol";

const FIELDS = { history: historyField };

/** The text with its cursor, and all that can be undone. */
export interface Memento {
  doc: string;
}

export interface Listener {
  edited(text: string): void;
  /** The author has typed or pasted over the whole text. */
  replaced(text: string): void;
  /** Undo was asked for, with no edit left to undo. */
  undoneAll(): void;
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(
    parent: HTMLElement,
    private readonly listener: Listener,
  ) {
    const ownUndo = { key: "Mod-z", run: () => this.undo() };
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([ownUndo, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The puzzle's text" }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        if (replacesAll(update)) listener.replaced(this.text);
        else listener.edited(this.text);
      }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get memento(): Memento {
    return this.view.state.toJSON(FIELDS);
  }

  /** Starts on another text, with the history of `memento` if that is of this text. */
  load(doc: string, memento: Memento | null): void {
    const { extensions } = this;
    const anchor = doc === this.text ? doc.length : 0;
    this.view.setState(
      memento?.doc === doc
        ? EditorState.fromJSON(memento, { extensions }, FIELDS)
        : EditorState.create({ doc, extensions, selection: { anchor } }),
    );
  }

  /** Changes only the part that differs, so that the cursor and the scrolling stay. */
  rewrite(wanted: string, joinsLastEdit: boolean): void {
    const old = this.text;
    const shortest = Math.min(old.length, wanted.length);
    let [from, tail] = [0, 0];
    while (from < shortest && old[from] === wanted[from]) from++;
    while (tail < shortest - from && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
    const changes = {
      from,
      to: old.length - tail,
      insert: wanted.slice(from, wanted.length - tail),
    };
    // This is the one event that CodeMirror's history always joins to the last.
    if (joinsLastEdit) this.view.dispatch({ changes, userEvent: "input.type.compose" });
    else this.apply([changes]);
  }

  apply(changes: Edit[]): void {
    this.view.dispatch({ changes, annotations: isolateHistory.of("before") });
  }

  undo(): true {
    if (!undo(this.view)) this.listener.undoneAll();
    return true;
  }

  redo(): boolean {
    return redo(this.view);
  }

  select({ from, to }: Finding): void {
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  /** Scrolls the text, and never the page. */
  reveal(offset: number): void {
    this.view.scrollDOM.scrollTop = this.view.lineBlockAt(offset).top;
  }

  lineOf({ from }: Finding): number {
    return this.view.state.doc.lineAt(from).number;
  }

  /** The findings, and their fixes, must be those of the present text. */
  underline(findings: Finding[]): void {
    const text = this.text;
    const diagnostics = findings.map(({ from, to, severity, message, fixes }): Diagnostic => {
      const actions = fixes.map(({ title, edits }) => ({
        name: title,
        apply: () => text === this.text && this.apply(edits),
      }));
      return { from, to, severity, message, actions };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}

function replacesAll({ startState: { doc, selection }, transactions }: ViewUpdate): boolean {
  const { from, to } = selection.main;
  const wasAllSelected = from < to && from === 0 && doc.sliceString(to).trim() === "";
  const isByHand = transactions.some(
    (one) => one.isUserEvent("input") || one.isUserEvent("delete"),
  );
  return wasAllSelected && isByHand && transactions.some((one) => one.selection !== undefined);
}
