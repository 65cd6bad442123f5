// The key to what a board shows.

import { EFFECTS, type Effect, type Overlay } from "./board";
import { make, svgUrl } from "./dom";
import type { Picture, Swatch } from "./protocol";

export function figureOf({ figures }: Picture, letter: string): HTMLImageElement {
  const figure = figures.find((figure) => figure.letter === letter);
  return make("img", { className: "man", src: svgUrl(figure?.svg ?? ""), alt: "" });
}

/** A small square with the mark. */
export function sample({ mark, sign }: Swatch): HTMLElement {
  const text = mark === "number" ? [make("b", {}, sign)] : [];
  return make("span", { className: `sample mark-${mark}` }, ...text);
}

/** Each mark of the board, and each effect that is on it now. `man` serves as the example. */
export function showKey(root: HTMLElement, picture: Picture, overlay: Overlay, man: string): void {
  const entry = (face: HTMLElement, words: string) => make("li", {}, face, words);
  const swatches = new Map(picture.cells.map((cell) => [cell.mark, cell]));
  for (const plain of ["empty", "man", "region"] as const) swatches.delete(plain);
  const marks = [...swatches.values()].map((swatch) => entry(sample(swatch), swatch.label));
  const effects = (Object.keys(EFFECTS) as Effect[]).flatMap((name) => {
    const figure = ["off", "clash", "answer"].includes(name) ? [figureOf(picture, man)] : [];
    const face = make("span", { className: `sample ${name}` }, ...figure);
    return overlay.effects?.[name]?.length ? [entry(face, EFFECTS[name])] : [];
  });
  const joined = entry(make("span", { className: "sample joined" }), "joined edges");
  root.replaceChildren(...marks, ...(picture.wrapsFiles ? [joined] : []), ...effects);
}
