// Writing. The text is the puzzle: the board and the controls show it, and change it through the library.

import { Canvas } from "./canvas";
import { attempt, byId, isUndo, notify, offer, onClick, onKey, report } from "./dom";
import { amend, begin, choose, type Draft, draft, goBack, startDrafts, written } from "./drafts";
import { Editor, type Memento } from "./editor";
import { EXAMPLES } from "./examples";
import { Findings } from "./findings";
import { OF_A_REGIONS_SITE, SETTINGS } from "./folder";
import { showForm, startForm } from "./form";
import { quick } from "./library";
import { type Change, type Reading, type Source, sourceOf } from "./protocol";
import { ofTab } from "./storage";
import { clearStudy, showVerdict, study } from "./study";

/** Searches wait for a pause in the typing, since cancelling one costs a new worker. */
const PAUSE_MS = 150;

const picker = byId("puzzle", HTMLSelectElement);
const folder = byId("folder-text", HTMLTextAreaElement);
const editor = new Editor(byId("editor", HTMLElement), {
  edited: (text) => revise({ text }),
  // What is typed over a whole file is another draft, and need not be of that file's sort.
  replaced: (text) => open(sourceOf(text)),
  undoneAll: () => switchDraft(() => goBack() && notify("This is the draft that you had before.")),
});
const canvas = new Canvas(paint);
const findings = new Findings({
  editor,
  set: (key, values) => change({ set: { key, values } }),
  setFolder,
});

let onWork = () => {};
let reading: Reading | null = null;
let pause = 0;
/** Counts the edits, so that an answer about an older text is dropped. */
let version = 0;
let isUnread = false;
/** Each change is made to the text that the one before it left. */
let queue = Promise.resolve();
/** The squares that a drag has crossed since the library was last asked to paint. */
let unpainted: string[] | null = null;
let hasStrokePainted = false;

export function open(source: Source): void {
  switchDraft(() => begin(source));
  enqueue(tryAsRegions);
}

export function resume(chosen: Draft): void {
  switchDraft(() => choose(chosen));
}

export function setFolder(settings: string): void {
  revise({ beside: { ...draft().beside, [SETTINGS]: settings } });
  showFolder();
}

export function extension(): string {
  return reading?.extension ?? "board";
}

/** Stops the searches while something else is on the screen. */
export function rest(): void {
  version++;
  isUnread = false;
  clearTimeout(pause);
  clearStudy();
}

export function refresh(): void {
  rest();
  findings.disable();
  showVerdict("…");
  // A key held down calls this faster than a long text is read.
  isUnread = true;
  enqueue(async () => (isUnread ? read() : undefined));
}

function enqueue(work: () => Promise<unknown>): void {
  queue = queue.then(work).then(() => {}, report);
}

function revise(changes: Partial<Draft>): void {
  amend({ ...changes, time: Date.now() });
  onWork();
  refresh();
}

function switchDraft(act: () => void): void {
  keepHistory();
  notify("");
  act();
  showDraft();
  onWork();
  refresh();
}

function keepHistory(): void {
  if (editor.text !== draft().text) return;
  ofTab.remember(`history:${draft().id}`, JSON.stringify(editor.memento));
}

function showDraft(): void {
  editor.load(draft().text, ofTab.recallJson<Memento>(`history:${draft().id}`));
  canvas.forgetColours();
  showFolder();
}

function showFolder(): void {
  const settings = draft().beside[SETTINGS] ?? "";
  if (folder.value !== settings) folder.value = settings;
  if (settings) byId("folder", HTMLDetailsElement).open = true;
}

/** A site's level file leaves its kind to the folder, which a browser cannot see. */
async function tryAsRegions(): Promise<void> {
  const own = version;
  if (isUnread || reading?.puzzle || SETTINGS in draft().beside) return;
  const beside = { [SETTINGS]: OF_A_REGIONS_SITE };
  const { puzzle, extension } = await quick.ask("read", { ...written(), beside });
  if (own !== version || !puzzle || extension !== "txt") return;
  setFolder(OF_A_REGIONS_SITE);
  notify("This file names no kind. It is read as regions: see “Folder settings”.");
}

async function read(): Promise<void> {
  const [own, source] = [version, written()];
  isUnread = false;
  const answer = await quick.ask("read", source);
  if (own !== version) return;
  const { names, sketch, puzzle } = answer;
  if (source.index > 0 && source.index >= names.length) return revise({ index: 0 });
  reading = answer;
  findings.show(answer, answer.findings);
  const name = names.length > 1 && source.file ? source.file : (names[source.index] ?? "");
  if (name !== draft().name) amend({ name });
  const choices = names.map((name, index) => `${index + 1}. ${name}`);
  offer(picker, choices, choices[source.index]);
  picker.hidden = names.length < 2;
  // The last good board stays, dimmed, so that the page does not jump at every slip.
  for (const id of ["drawing", "keys"]) byId(id, HTMLElement).inert = !sketch;
  if (sketch) {
    canvas.show(sketch);
    showForm(sketch);
  }
  byId("reading", HTMLElement).textContent = puzzle?.task ?? "";
  if (!puzzle?.isCertain) {
    const [fault] =
      answer.findings.find(({ severity }) => severity === "error")?.message.split("\n") ?? [];
    return showVerdict(`Not a puzzle yet: ${fault ?? "the text is empty"}.`);
  }
  const search = () =>
    study(
      source,
      (solutions) => canvas.lay(solutions),
      (checked, solution) => findings.show(answer, checked, solution),
    );
  pause = window.setTimeout(() => attempt(search()), PAUSE_MS);
}

/** Says whether the text changed. */
async function edit(change: Change, joinsLastEdit: boolean): Promise<boolean> {
  const source = written();
  const text = await quick.ask("edit", { ...source, change });
  notify("");
  const changes = source.text === editor.text && text !== source.text;
  if (changes) editor.rewrite(text, joinsLastEdit);
  return changes;
}

function change(wanted: Change): void {
  // A control that was refused must show again what the text says.
  enqueue(() => edit(wanted, false).finally(() => isUnread || refresh()));
}

function paint(squares: string[], sign: string, isStart: boolean): void {
  if (unpainted && !isStart) {
    unpainted.push(...squares);
    return;
  }
  unpainted = squares;
  enqueue(async () => {
    if (unpainted === squares) unpainted = null;
    // The squares of one drag are undone together.
    hasStrokePainted &&= !isStart;
    if (await edit({ paint: { squares, sign } }, hasStrokePainted)) hasStrokePainted = true;
  });
}

/** `worked` hears of each edit, and of each draft that is opened. */
export function startWriting(worked: () => void): void {
  onWork = worked;
  startDrafts(sourceOf(Object.values(EXAMPLES)[0] ?? ""));
  showDraft();
  startForm(change);
  picker.onchange = () => {
    canvas.forgetColours();
    revise({ index: picker.selectedIndex });
    enqueue(async () => !isUnread && reading?.puzzle && editor.reveal(reading.puzzle.offset));
  };
  folder.oninput = () => setFolder(folder.value);
  onClick("undo-edit", () => editor.undo());
  onClick("redo-edit", () => editor.redo());
  onKey("write", (event) => isUndo(event) && (event.shiftKey ? editor.redo() : editor.undo()));
  window.addEventListener("pagehide", keepHistory);
}
