// The controls for a board file's keys. Each asks the library for the edit, and shows what the text says.

import { byId, make, numbers, offer, onClick } from "./dom";
import type { Change, Form, Sketch, Term } from "./protocol";
import { offerWords, sentence, startSentence } from "./sentence";

export const KINDS = {
  regions: "Regions or Star Battle",
  light: "Chess Light",
  nonattacking: "Non-attacking",
  dominating: "Domination",
  custom: "Your own rules",
};

/** The most that the lists offer. The text may say more. */
export const LARGEST_SIDE = 30;
export const MOST_STARS = 6;
const MOST_MEN = 64;

const root = byId("form", HTMLElement);
const kind = byId("kind", HTMLSelectElement);
const width = byId("width", HTMLSelectElement);
const height = byId("height", HTMLSelectElement);
/** Those that stand for one key each, which is their name. */
const controls = root.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]");

let form: Form | null = null;
let ask: (change: Change) => void = () => {};
/** The lists are made anew only when they change, since that takes the focus from them. */
let listed = "";

export function showForm({ picture, form: shown }: Sketch): void {
  form = shown;
  root.hidden = !shown;
  byId("foreign", HTMLElement).hidden = shown !== null;
  if (!shown) return;
  const { values, army, men, placesBlack } = shown;
  for (const part of root.querySelectorAll<HTMLElement>("[data-key]")) {
    part.hidden = !(`${part.dataset.key}` in values);
  }
  kind.value = values.kind?.[0] ?? "";
  offer(width, numbers(1, Math.max(LARGEST_SIDE, picture.width)), `${picture.width}`);
  offer(height, numbers(1, Math.max(LARGEST_SIDE, picture.height)), `${picture.height}`);
  for (const control of controls) {
    const value = values[control.name]?.[0] ?? "";
    if (isCheckbox(control)) control.checked = value === "true";
    else if (control.type !== "text" || control !== document.activeElement) control.value = value;
  }
  offerWords(men, picture);
  const lists = JSON.stringify([army, men, placesBlack, values.rule]);
  if (lists === listed) return;
  listed = lists;
  const focused = root.contains(document.activeElement) ? document.activeElement?.ariaLabel : null;
  byId("army", HTMLElement).replaceChildren(...army.map((term, at) => termRow(shown, term, at)));
  byId("stated", HTMLElement).replaceChildren(...(values.rule ?? []).map(ruleRow));
  const again = root.querySelectorAll<HTMLElement>("li > *");
  if (focused) [...again].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
}

function isCheckbox(control: HTMLElement): control is HTMLInputElement & { type: "checkbox" } {
  return control.matches("[type=checkbox]");
}

function set(key: string, values: string[]): void {
  ask({ set: { key, values } });
}

function setArmy(army: Term[]): void {
  const spelt = army.map(({ quantity, colour, man }) => {
    const noun = quantity === "1" ? man.one : man.many;
    const men = { white: noun, black: `black ${noun}`, each: `${noun} of each colour` }[colour];
    return `${quantity} ${men}`;
  });
  set("pieces", army.length > 0 ? [spelt.join(", ")] : []);
}

function termRow({ army, men, placesBlack }: Form, term: Term, at: number): HTMLElement {
  const select = (label: string, choices: string[], chosen: string) => {
    const control = make("select", { ariaLabel: `${label} ${at + 1}` });
    offer(control, choices.includes(chosen) ? choices : [...choices, chosen], chosen);
    return control;
  };
  const quantity = select(
    "Number",
    ["most", "fewest", "any", ...numbers(1, MOST_MEN)],
    term.quantity,
  );
  const colour = select("Colour", ["white", "black", "each"], term.colour);
  const nouns = men.map(({ many }) => many);
  const man = select("Man", nouns, term.man.many);
  colour.hidden = !placesBlack;
  const onchange = () => {
    const changed = {
      quantity: quantity.value,
      colour: colour.value as Term["colour"],
      man: men[man.selectedIndex] ?? term.man,
    };
    setArmy(army.with(at, changed));
  };
  const remove = remover(`Remove piece ${at + 1}`, () => setArmy(army.toSpliced(at, 1)));
  return make("li", { onchange }, quantity, colour, man, remove);
}

function ruleRow(rule: string, at: number, rules: string[]): HTMLElement {
  const remove = remover(`Remove rule ${at + 1}`, () => set("rule", rules.toSpliced(at, 1)));
  return make("li", {}, make("span", {}, rule), remove);
}

function remover(ariaLabel: string, onclick: () => void): HTMLElement {
  return make("button", { ariaLabel, title: ariaLabel, onclick }, "×");
}

function addMan(): void {
  if (!form) return;
  const { army, men } = form;
  const man = men.find(({ many }) => army.every((term) => term.man.many !== many)) ?? men[0];
  if (man) setArmy([...army, { quantity: "1", colour: "white", man }]);
}

export function startForm(change: (change: Change) => void): void {
  ask = change;
  kind.append(...Object.entries(KINDS).map(([value, label]) => new Option(label, value)));
  offer(byId("stars", HTMLSelectElement), numbers(1, MOST_STARS));
  for (const control of [kind, width, height]) {
    control.onchange = () => {
      ask({ reshape: { kind: kind.value, width: +width.value, height: +height.value } });
    };
  }
  for (const control of controls) {
    control.onchange = () => {
      const value = isCheckbox(control) ? `${control.checked}` : control.value.trim();
      set(control.name, value === "" ? [] : [value]);
    };
  }
  startSentence();
  onClick("add-man", addMan);
  onClick("add-rule", () => set("rule", [...(form?.values.rule ?? []), sentence()]));
}
