// The list of errors and warnings, with a button for each way to mend one.

import { byId, make } from "./dom";
import { amend, draft } from "./drafts";
import type { Editor } from "./editor";
import { adviceOf, SETTINGS, withAdvice } from "./folder";
import type { Finding, Men, Reading } from "./protocol";

/** Keys that speak of a puzzle as it was, and that no check can prove. */
const PERISHABLE = ["source", "difficulty"];

export interface Menders {
  editor: Editor;
  set(key: string, values: string[]): void;
  setFolder(settings: string): void;
}

const list = byId("findings", HTMLElement);

export class Findings {
  constructor(private readonly menders: Menders) {}

  /** Their buttons would mend a text that has changed. */
  disable(): void {
    list.inert = true;
  }

  /** `solution` is a true one, for a claim that is not. */
  show(reading: Reading, findings: Finding[], solution?: Men): void {
    this.menders.editor.underline(findings);
    const items = findings.map((finding) => this.item(finding, reading, solution));
    list.replaceChildren(...items, ...this.stale(reading));
    list.inert = false;
  }

  private item(finding: Finding, { sketch }: Reading, solution: Men | undefined): HTMLElement {
    const { editor, set, setFolder } = this.menders;
    const { severity, code, message, fixes } = finding;
    const where = button(`${severity}, line ${editor.lineOf(finding)}`, () =>
      editor.select(finding),
    );
    where.className = "where";
    const buttons = fixes.map(({ title, edits }) => button(title, () => editor.apply(edits)));
    for (const advice of adviceOf(finding)) {
      const follow = () => setFolder(withAdvice(draft().beside[SETTINGS] ?? "", advice));
      buttons.push(button(advice.title, follow));
    }
    if (code === "wrong-solution" && solution && sketch?.form?.values.solution?.length) {
      const men = Object.entries(solution).map(([square, letter]) => letter + square);
      buttons.unshift(button("Write a true solution", () => set("solution", [men.join(" ")])));
    }
    return make(
      "li",
      { className: severity, title: code },
      where,
      make("pre", {}, message),
      ...buttons,
    );
  }

  /** A warning for each perishable key that still says what it did of the draft's first puzzle. */
  private stale({ puzzle, sketch }: Reading): HTMLElement[] {
    const values = sketch?.form?.values;
    if (!puzzle || !values) return [];
    const said = Object.fromEntries(PERISHABLE.map((key) => [key, values[key]?.[0] ?? ""]));
    const origin = draft().origin ?? { id: puzzle.id, said };
    if (!draft().origin) amend({ origin });
    const isStale = (key: string) =>
      origin.id !== puzzle.id && said[key] !== "" && said[key] === origin.said[key];
    return PERISHABLE.filter(isStale).map((key) => {
      const keep = () => {
        origin.said[key] = "";
        amend({ origin });
        item.remove();
      };
      const item = make(
        "li",
        { className: "warning" },
        make("pre", {}, `the puzzle has changed since its \`${key}\` was written`),
        button(`Remove \`${key}\``, () => this.menders.set(key, [])),
        button(`Keep \`${key}\``, keep),
      );
      return item;
    });
  }
}

function button(title: string, onclick: () => void): HTMLElement {
  return make("button", { onclick }, title);
}
