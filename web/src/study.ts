// The searches that follow an edit: two solutions, the grade, the count and the claims.

import { differences } from "./canvas";
import { byId, make } from "./dom";
import { searching } from "./library";
import type { Finding, Men, Searched, Source } from "./protocol";

/** More squares than this are left to the board. */
const MOST_NAMED = 12;

const facts = byId("facts", HTMLElement);

export function showVerdict(text: string, className: "good" | "bad" | "" = ""): void {
  Object.assign(byId("verdict", HTMLElement), { textContent: text, className });
}

export function clearStudy(): void {
  searching.cancel();
  facts.replaceChildren();
}

/** Shows each result as it comes, the quickest first. */
export async function study(
  source: Source,
  showSolutions: (solutions: Men[]) => void,
  showFindings: (findings: Finding[], solution: Men | undefined) => void,
): Promise<void> {
  const first = await searching.ask("solutions", { ...source, wanted: 2 });
  const { found, placed } = "value" in first ? first.value : { found: [], placed: null };
  showSolutions(found);
  if ("undecided" in first) showVerdict(`Whether it is unique is ${first.undecided}.`);
  else judge(found);

  if (placed !== null) fact("Placed").textContent = `${placed}`;
  const [count, grade] = [fact("Solutions"), fact("Grade")];
  const mayHaveMore = "undecided" in first || found.length === 2;
  if (!mayHaveMore) count.textContent = `${found.length}`;
  grade.textContent = worded(await searching.ask("grade", source), "not graded");
  if (mayHaveMore) count.textContent = worded(await searching.ask("count", source), "");
  showFindings(await searching.ask("check", source), found[0]);
}

function judge([first, second]: Men[]): void {
  if (!first) showVerdict("✗ No solution.", "bad");
  else if (!second) showVerdict("✓ Unique: it has one solution.", "good");
  else {
    const squares = differences(first, second);
    const where = squares.length > MOST_NAMED ? `${squares.length} squares` : squares.join(", ");
    showVerdict(`✗ Not unique: a second solution differs on ${where}.`, "bad");
  }
}

function fact(name: string): HTMLElement {
  const value = make("dd", { id: `fact-${name.toLowerCase()}` }, "…");
  facts.append(make("div", {}, make("dt", {}, name), value));
  return value;
}

function worded(result: Searched<string | null>, none: string): string {
  return "value" in result ? (result.value ?? none) : result.undecided;
}
