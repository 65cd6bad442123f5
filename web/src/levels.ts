// The list of levels, when an exported `puzzles.jsonl` stands beside the page.

import { byId, make } from "./dom";
import { onMoveElsewhere, progressOf } from "./games";
import { Library } from "./library";
import { type Source, sourceOf } from "./protocol";
import { lasting, ofTab } from "./storage";

const FILE = "puzzles.jsonl";
/** Few enough to be read well within the longest wait for a worker. */
const LEVELS_AT_ONCE = 500;
const PROGRESS = { solved: "✓ solved", started: "started", new: "" };

export interface Level {
  address: string;
  name: string;
  /** Its size and grade. */
  facts: string;
  score: number | null;
  source: Source;
  /** The library's, once it has read the level. */
  id: string | null;
}

const screen = byId("levels", HTMLElement);
const order = byId("order", HTMLSelectElement);
let levels: Level[] = [];
let isIdentified = false;

export async function loadLevels(): Promise<Level[]> {
  const response = await fetch(FILE).catch(() => null);
  // Some hosts answer for a missing file with their front page.
  if (!response?.ok || response.headers.get("content-type")?.includes("html")) return [];
  const lines = (await response.text()).split(/\r?\n/).filter((line) => line.trim());
  levels = lines.map((text, index) => {
    const { name, width, height, grade, difficulty, score } = fields(text);
    return {
      address: `#level=${index + 1}`,
      name: typeof name === "string" ? name : `Level ${index + 1}`,
      facts: [width && `${width}×${height}`, grade ?? difficulty].filter(Boolean).join(" · "),
      score: typeof score === "number" ? score : null,
      source: sourceOf(text, FILE),
      id: null,
    };
  });
  byId("ordering", HTMLElement).hidden = levels.every(({ score }) => score === null);
  return levels;
}

/** Finds the progress of each level. A long list takes a while, so it has a worker of its own. */
export async function identifyLevels(): Promise<void> {
  if (levels.length === 0) return;
  const library = new Library();
  for (let start = 0; start < levels.length; start += LEVELS_AT_ONCE) {
    const batch = levels.slice(start, start + LEVELS_AT_ONCE);
    const lines = batch.map(({ source }) => source.text).join("\n");
    const ids = await library.ask("identify", sourceOf(lines, FILE));
    for (const [index, level] of batch.entries()) level.id = ids[index] ?? null;
  }
  (await library.start()).terminate();
  isIdentified = true;
  if (!screen.hidden) showLevels(window.scrollY);
}

/** A damaged line is still listed, and the library says what is wrong when it is opened. */
function fields(line: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(line) };
  } catch {
    return {};
  }
}

/** Those with no score come last. */
function inOrder(): Level[] {
  const effort = ({ score }: Level) => score ?? Number.MAX_VALUE;
  const byScore = (one: Level, other: Level) => effort(one) - effort(other);
  return order.value === "score" ? levels.toSorted(byScore) : levels;
}

/** The next that is not solved, going round from `level` or from the start. */
export function levelAfter(level?: Level): Level | undefined {
  const all = inOrder();
  const at = level ? all.indexOf(level) : -1;
  const others = [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))];
  return others.find(({ id }) => progressOf(id) !== "solved");
}

export function notePlayed({ address }: Level): void {
  lasting.remember("last-level", address);
}

/** Scrolls to where the list was left, and on to the last level played if that is another. */
export function showLevels(scroll = Number(ofTab.recall("list-scroll"))): void {
  fill();
  window.scrollTo(0, scroll);
  const last = screen.querySelector<HTMLAnchorElement>("[aria-current]");
  if (last?.hash !== ofTab.recall("list-last")) last?.scrollIntoView({ block: "nearest" });
  ofTab.remember("list-last", last?.hash ?? "");
  last?.focus({ preventScroll: true });
}

function fill(): void {
  const last = lasting.recall("last-level");
  const items = inOrder().map(({ address, name, facts, id }) => {
    const progress = progressOf(id);
    const link = make(
      "a",
      { href: address, className: progress, ariaCurrent: address === last ? "true" : null },
      make("b", {}, name),
      make("small", {}, facts),
      make("span", { className: "progress" }, PROGRESS[progress]),
    );
    return make("li", {}, link);
  });
  byId("level-list", HTMLElement).replaceChildren(...items);
  const solved = screen.querySelectorAll("a.solved").length;
  byId("score", HTMLElement).textContent = isIdentified
    ? `${solved} of ${levels.length} solved`
    : `${levels.length} levels`;
}

export function startLevels(): void {
  // The ticks of release 0.1 each stood for all the levels of one size.
  for (const key of lasting.keys("solved:")) lasting.forget(key);
  order.value = lasting.recall("order") ?? "listed";
  order.onchange = () => {
    lasting.remember("order", order.value);
    fill();
  };
  window.addEventListener("scroll", () => {
    if (!screen.hidden) ofTab.remember("list-scroll", `${window.scrollY}`);
  });
  onMoveElsewhere(() => screen.hidden || fill());
}
