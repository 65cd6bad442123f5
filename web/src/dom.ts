// Small helpers for the page. A puzzle's words only ever become text nodes, never markup.

import { Cancelled } from "./library";

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}.`);
  return found;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Offers `choices`, and chooses `wanted` if that is among them. */
export function offer(select: HTMLSelectElement, choices: string[], wanted = select.value): void {
  const isOffered = (choice: string, index: number) => select.options[index]?.value === choice;
  if (select.length !== choices.length || !choices.every(isOffered)) {
    select.replaceChildren(...choices.map((choice) => new Option(choice || "—", choice)));
  }
  select.selectedIndex = Math.max(choices.indexOf(wanted), 0);
}

export function numbers(first: number, last: number): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => `${first + index}`);
}

/** As an image, an SVG can run no script and fetch nothing. */
export function svgUrl(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** Shows a message over the foot of the window, where it moves nothing. An empty one clears it. */
export function notify(message: string): void {
  byId("notice-text", HTMLElement).textContent = message;
  byId("notice", HTMLElement).hidden = message === "";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : `${error}`;
}

export function report(error: unknown): void {
  if (!(error instanceof Cancelled)) notify(messageOf(error));
}

/** Lets `work` run on, and shows why if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch(report);
}

export function onClick(id: string, act: () => unknown): void {
  byId(id, HTMLElement).addEventListener("click", () => attempt((async () => act())()));
}

/** Hears the keys while the screen `id` shows, wherever the focus is, unless they are typed into something. */
export function onKey(id: string, isHandled: (event: KeyboardEvent) => boolean): void {
  window.addEventListener("keydown", (event) => {
    const isTyped = document.activeElement?.closest("dialog, input[type=text], textarea, #editor");
    if (!byId(id, HTMLElement).hidden && !isTyped && isHandled(event)) event.preventDefault();
  });
}

export function isUndo({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return (ctrlKey || metaKey) && key.toLowerCase() === "z";
}
