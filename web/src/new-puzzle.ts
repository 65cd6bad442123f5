// The dialog that starts a puzzle: a blank board, or one that the library generates.

import { byId, messageOf, numbers, offer, onClick } from "./dom";
import { KINDS, LARGEST_SIDE, MOST_STARS } from "./form";
import { Cancelled, errands, quick } from "./library";
import { sourceOf } from "./protocol";
import { open } from "./write";

const dialog = byId("new", HTMLDialogElement);
const status = byId("new-status", HTMLElement);
const [kind, side, stars, difficulty] = ["kind", "side", "stars", "difficulty"].map((name) =>
  byId(`new-${name}`, HTMLSelectElement),
) as [HTMLSelectElement, HTMLSelectElement, HTMLSelectElement, HTMLSelectElement];

function blank(): Promise<string> {
  const seed = `Untitled\n\nsize: 1\npieces: 1 king, 1 rook\nstars: ${stars.value}\n`;
  const reshape = { kind: kind.value, width: Number(side.value), height: Number(side.value) };
  return quick.ask("edit", { ...sourceOf(seed), change: { reshape } });
}

function generate(): Promise<string> {
  const order = {
    kind: kind.value,
    side: Number(side.value),
    stars: stars.disabled ? 1 : Number(stars.value),
    difficulty: difficulty.disabled ? "" : difficulty.value,
    seed: Math.floor(Math.random() * 1e9),
  };
  status.textContent = "Generating…";
  return errands.ask("generate", { order });
}

async function finish(making: () => Promise<string>): Promise<void> {
  errands.cancel();
  try {
    open(sourceOf(await making()));
    dialog.close();
  } catch (error) {
    if (!(error instanceof Cancelled)) status.textContent = messageOf(error);
  }
}

function fitToKind(): void {
  stars.disabled = kind.value !== "regions";
  difficulty.disabled = !["regions", "light"].includes(kind.value);
  status.textContent = "";
}

export function startNewPuzzle(): void {
  kind.append(...Object.entries(KINDS).map(([value, label]) => new Option(label, value)));
  offer(side, numbers(1, LARGEST_SIDE), "6");
  offer(stars, numbers(1, MOST_STARS));
  kind.onchange = fitToKind;
  dialog.onclose = () => errands.cancel();
  onClick("show-new", () => {
    fitToKind();
    dialog.showModal();
  });
  onClick("new-blank", () => finish(blank));
  onClick("new-generate", () => finish(generate));
}
