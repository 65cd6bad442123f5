// The author's drafts. Whatever is opened becomes a draft of its own, so nothing is ever written over.

import { notify } from "./dom";
import { type Source, sourceOf } from "./protocol";
import { lasting, ofTab, onOtherTab } from "./storage";

export interface Draft extends Source {
  id: string;
  name: string;
  /** When it was last edited or opened, in milliseconds. */
  time: number;
  /** The text has `\n`, and a download gets the file's own. */
  lineEnd: string;
  /** The draft to which Undo goes back, once this one has nothing left to undo. */
  previous: string | null;
  /** The puzzle that it first held, and what its keys then said about that. */
  origin: { id: string; said: Record<string, string> } | null;
}

const KEY = "draft:";

let current = create(sourceOf(""));
/** The current draft as this tab last stored or loaded it. */
let known = current;

export function draft(): Draft {
  return current;
}

export function written(): Source {
  const { text, file, index, beside } = current;
  return { text, file, index, beside };
}

/** The latest first. */
export function allDrafts(): Draft[] {
  const drafts = lasting.keys(KEY).flatMap((key) => load(key.slice(KEY.length)) ?? []);
  return drafts.sort((one, other) => other.time - one.time);
}

export function amend(changes: Partial<Draft>): void {
  current = { ...current, ...changes };
  // Another tab has the same draft, and has changed it. Each goes on with its own.
  if (isOverwritten()) current.id = newId();
  known = current;
  ofTab.remember("draft", current.id);
  if (!lasting.remember(KEY + current.id, JSON.stringify(current))) {
    notify("The browser cannot keep this draft. Download it, or delete some others.");
  }
}

/** Makes `source` the current draft. One that is there already is not made twice. */
export function begin(source: Source): void {
  const fresh = create(source);
  const same = allDrafts().find((other) => isSame(other, fresh));
  choose({ ...(same ?? fresh), index: fresh.index });
}

export function choose(next: Draft): void {
  const isBlank = current.text.trim() === "";
  const left = isBlank ? current.previous : current.id;
  if (isBlank) discard(current);
  enter({ ...next, previous: left === next.id ? next.previous : left });
}

/** Says whether there was a draft to go back to. */
export function goBack(): boolean {
  const previous = load(current.previous);
  if (!previous) return false;
  amend({ previous: null });
  if (current.text.trim() === "") discard(current);
  enter(previous);
  return true;
}

export function discard({ id }: Draft): void {
  lasting.forget(KEY + id);
}

/** Takes up this tab's draft, or else the latest, or else `welcome`. */
export function startDrafts(welcome: Source): void {
  adoptSingleDraft();
  enter(load(ofTab.recall("draft")) ?? allDrafts()[0] ?? create(welcome));
  onOtherTab((key) => key === KEY + current.id && isOverwritten() && amend({}));
  window.addEventListener("beforeunload", (event) => {
    if (lasting.hasRefused(KEY)) event.preventDefault();
  });
}

/** Release 0.1 kept one text, and the name of its file. */
function adoptSingleDraft(): void {
  const text = lasting.recall("text");
  if (text === null) return;
  const adopted = create(sourceOf(text, lasting.recall("file") ?? ""));
  if (!lasting.remember(KEY + adopted.id, JSON.stringify(adopted))) return;
  lasting.forget("text");
  lasting.forget("file");
}

function enter(next: Draft): void {
  current = known = next;
  amend({ time: Date.now() });
}

function create(source: Source): Draft {
  return {
    ...source,
    text: source.text.replace(/\r\n?/g, "\n"),
    lineEnd: source.text.match(/\r\n?|\n/)?.[0] ?? "\n",
    id: newId(),
    name: "",
    time: Date.now(),
    previous: null,
    origin: null,
  };
}

function load(id: string | null): Draft | null {
  const stored = id === null ? null : lasting.recallJson<Draft>(KEY + id);
  return typeof stored?.text === "string" ? stored : null;
}

function isOverwritten(): boolean {
  const stored = load(current.id);
  return stored !== null && !isSame(stored, known);
}

function isSame(one: Source, other: Source): boolean {
  return (
    one.text === other.text &&
    one.file === other.file &&
    JSON.stringify(one.beside) === JSON.stringify(other.beside)
  );
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
