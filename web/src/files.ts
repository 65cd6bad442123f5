// Opening, dropping and downloading files, and the examples.

import { attempt, byId, make, notify, onClick } from "./dom";
import { draft, written } from "./drafts";
import { EXAMPLES } from "./examples";
import { SETTINGS } from "./folder";
import { quick } from "./library";
import { MOST_BYTES } from "./link";
import { sourceOf } from "./protocol";
import { extension, open, setFolder } from "./write";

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

async function textOf(file: File): Promise<[string, string]> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over 1 MiB, the limit here.`);
  return [file.name, decode(new Uint8Array(await file.arrayBuffer()))];
}

/** Each file becomes a draft, but for a `chesspuz.toml`, and those that come with a manifest. */
async function openFiles(files: File[]): Promise<void> {
  const all = Object.fromEntries(await Promise.all(files.map(textOf)));
  const { [SETTINGS]: settings, ...puzzles } = all;
  const manifests = Object.entries(puzzles).filter(([name]) => /\.toml$/i.test(name));
  notify("");
  if (settings !== undefined && files.length === 1) setFolder(settings);
  for (const [file, text] of manifests.length > 0 ? manifests : Object.entries(puzzles)) {
    const isBeside = ([name]: [string, string]) =>
      name === SETTINGS || (manifests.length > 0 && !/\.toml$/i.test(name));
    const beside = Object.fromEntries(Object.entries(all).filter(isBeside));
    open({ ...sourceOf(text, file), beside });
  }
  location.hash = "write";
}

function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function stem(): string {
  const words = draft()
    .name.toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, 60) ?? "puzzle";
}

/** The text as it stands, with or without errors. */
function save(): void {
  const { text, file, lineEnd } = draft();
  const name = file || `${stem()}.${extension()}`;
  download(name, "application/octet-stream", text.replaceAll("\n", lineEnd));
}

export function startFiles(): void {
  const examples = byId("examples", HTMLSelectElement);
  examples.append(...Object.keys(EXAMPLES).map((name) => make("option", {}, name)));
  examples.onchange = () => {
    open(sourceOf(EXAMPLES[examples.value] ?? ""));
    examples.selectedIndex = 0;
  };

  const input = byId("file", HTMLInputElement);
  input.onchange = () => {
    attempt(openFiles([...(input.files ?? [])]));
    input.value = "";
  };
  onClick("open", () => input.click());
  window.addEventListener("dragover", (event) => event.preventDefault());
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(openFiles([...event.dataTransfer.files]));
  };
  window.addEventListener("drop", drop, { capture: true });

  onClick("save", save);
  onClick("save-svg", async () =>
    download(`${stem()}.svg`, "image/svg+xml", await quick.ask("svg", written())),
  );
  onClick("copy", async () => open(sourceOf(await quick.ask("boardFile", written()))));
}
