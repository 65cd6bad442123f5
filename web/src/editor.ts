// The text editor, with findings underlined in place.

import { defaultKeymap, history, historyKeymap, undo } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Edit, Finding } from "./protocol";

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, onChange: (replacedAll: boolean) => void) {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The puzzle's text" }),
      EditorView.updateListener.of(({ docChanged, changes, startState }) => {
        if (docChanged) onChange(changes.touchesRange(1, startState.doc.length - 1) === "cover");
      }),
    ];
    this.view = new EditorView({ parent, extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Changes only the part that differs, so that the cursor and the scrolling stay. */
  set text(wanted: string) {
    const old = this.text;
    const shortest = Math.min(old.length, wanted.length);
    let [from, tail] = [0, 0];
    while (from < shortest && old[from] === wanted[from]) from++;
    while (tail < shortest - from && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
    this.apply({ from, to: old.length - tail, insert: wanted.slice(from, wanted.length - tail) });
  }

  apply(changes: Edit | Edit[]): void {
    this.view.dispatch({ changes });
  }

  undo(): void {
    undo(this.view);
  }

  select({ from, to }: Finding): void {
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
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
