// Writing: the text, the board that it draws, and the brushes that rewrite it.

import { Board, regionHue } from "./board";
import { attempt, byId, download, make, notify, onClick, svgUrl } from "./dom";
import { Editor } from "./editor";
import { EXAMPLES } from "./examples";
import { quick } from "./library";
import { MOST_BYTES } from "./link";
import type { Brush, Cell, Finding, Source, View } from "./protocol";
import { recall, remember } from "./storage";
import { clearStudy, study } from "./study";
import { type Tool, Tools } from "./tools";

/** Searches wait for a pause in the typing, since cancelling one costs a new worker. */
const PAUSE_MS = 200;

const picker = byId("puzzle", HTMLSelectElement);
const drawing = byId("drawing", HTMLElement);
const editor = new Editor(byId("editor", HTMLElement), (replacedAll) => {
  // What is pasted over a whole file need not be of that file's sort.
  if (replacedAll) file = "";
  refresh();
});
const brushes = new Tools<Brush>(byId("brushes", HTMLElement));
const board = new Board(byId("canvas", HTMLElement), (cell, gesture) =>
  paint(cell, gesture === "secondary" ? { mark: "empty" } : brushes.chosen),
);

let file = "";
let index = 0;
let view: View | null = null;
let pause = 0;
/** Counts the edits, so that an answer about an older text is dropped. */
let version = 0;
/** Each stroke is painted on the text that the one before it left. */
let strokes = Promise.resolve();

export function written(): Source {
  return { text: editor.text, file, index };
}

export function open(source: Source): void {
  editor.text = source.text;
  ({ file, index } = source);
  refresh();
}

/** Stops the searches while something else is on the screen. */
export function rest(): void {
  version++;
  clearTimeout(pause);
  clearStudy();
}

export function refresh(): void {
  rest();
  byId("findings", HTMLElement).inert = true;
  if (!remember("text", editor.text)) notify("The browser cannot keep this text. Download it.");
  remember("file", file);
  // One edit may call this twice, and a key held down calls it faster than a long text is read.
  const own = version;
  strokes = strokes.then(() => (own === version ? read(own) : undefined)).catch(report);
}

function report(error: unknown): void {
  attempt(Promise.reject(error));
}

async function read(own: number): Promise<void> {
  const reading = await quick.ask("read", written());
  if (own !== version) return;
  if (index > 0 && index >= reading.names.length) return open({ ...written(), index: 0 });
  showFindings(reading.findings);
  picker.replaceChildren(...reading.names.map((name) => make("option", {}, name)));
  picker.selectedIndex = index;
  picker.hidden = reading.names.length < 2;
  // The last good board stays, dimmed, so that the page does not jump at every slip.
  view = reading.view;
  drawing.inert = view === null;
  if (!view) return;
  const shown = view;
  board.show(shown);
  brushes.show(shown.brushes.map((brush) => tool(brush, shown)));
  byId("reading", HTMLElement).textContent = shown.task;
  // A doubtful puzzle is drawn, but not solved.
  if (!shown.isCertain) return;
  pause = window.setTimeout(() => attempt(study(written(), shown, showFindings)), PAUSE_MS);
}

function showFindings(findings: Finding[]): void {
  editor.underline(findings);
  const items = findings.map((finding) => {
    const { severity, code, message, fixes } = finding;
    const where = `${severity}, line ${editor.lineOf(finding)}`;
    return make(
      "li",
      { className: severity, title: code },
      make("button", { className: "place", onclick: () => editor.select(finding) }, where),
      make("pre", {}, message),
      ...fixes.map(({ title, edits }) =>
        make("button", { onclick: () => editor.apply(edits) }, title),
      ),
    );
  });
  const list = byId("findings", HTMLElement);
  list.replaceChildren(...items);
  list.inert = false;
}

function tool(brush: Brush, { figures }: View): Tool<Brush> {
  if (brush.mark === "man") {
    const figure = figures.find(({ letter }) => letter === brush.letter);
    const face = [make("img", { src: svgUrl(figure?.svg ?? ""), alt: "" })];
    return { value: brush, label: figure?.name ?? brush.letter, face };
  }
  const sample = make("span", { className: `sample mark-${brush.mark}` });
  if (brush.mark !== "region")
    return { value: brush, label: brush.mark, face: [sample, brush.mark] };
  sample.style.setProperty("--hue", regionHue(brush.region));
  return { value: brush, label: `region ${brush.name}`, face: [sample, brush.name] };
}

function paint({ square }: Cell, brush: Brush | undefined): void {
  if (!brush) return;
  const stroke = async () => {
    const source = written();
    const text = await quick.ask("paint", { ...source, square, brush });
    notify("");
    if (source.text === editor.text) editor.text = text;
  };
  strokes = strokes.then(stroke).catch(report);
}

/** The browser has the decoders already, and the library's would add a tenth to the download. */
function decode(bytes: Uint8Array): string {
  const marks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  const encoding = marks[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

async function openFile(chosen: File | undefined): Promise<void> {
  if (!chosen) return;
  if (chosen.size > MOST_BYTES) throw new Error(`${chosen.name} is over 1 MiB, the limit here.`);
  const text = decode(new Uint8Array(await chosen.arrayBuffer()));
  notify("");
  open({ text, file: chosen.name, index: 0 });
  location.hash = "write";
}

function stem(): string {
  return (
    view?.name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "puzzle"
  );
}

export function startWriting(): void {
  const examples = byId("examples", HTMLSelectElement);
  examples.append(...Object.keys(EXAMPLES).map((name) => make("option", {}, name)));
  examples.onchange = () => {
    open({ text: EXAMPLES[examples.value] ?? "", file: "", index: 0 });
    examples.selectedIndex = 0;
  };
  picker.onchange = () => open({ ...written(), index: picker.selectedIndex });

  const input = byId("file", HTMLInputElement);
  input.onchange = () => {
    attempt(openFile(input.files?.[0]));
    input.value = "";
  };
  onClick("open", () => input.click());
  window.addEventListener("dragover", (event) => event.preventDefault());
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(openFile(event.dataTransfer.files[0]));
  };
  window.addEventListener("drop", drop, { capture: true });

  onClick("undo-edit", () => editor.undo());
  onClick("save-board", async () =>
    download(`${stem()}.board`, "text/plain", await quick.ask("boardFile", written())),
  );
  onClick("save-svg", async () =>
    download(`${stem()}.svg`, "image/svg+xml", await quick.ask("svg", written())),
  );
  const text = recall("text") ?? Object.values(EXAMPLES)[0] ?? "";
  open({ text, file: recall("file") ?? "", index: 0 });
}
