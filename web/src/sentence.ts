// Puts a rule together from lists of words. Only the library knows what it means, or whether it fits.

import { byId, numbers, offer } from "./dom";
import type { Noun, Picture } from "./protocol";

type Sort = "men" | "squares" | "lines";

interface Word extends Noun {
  sort: Sort;
}

const ADJECTIVES: Record<Sort, string[]> = {
  men: ["", "white", "black"],
  squares: ["", "empty", "dark", "light", "edge", "empty dark", "empty light", "empty edge"],
  lines: [""],
};

const VERBS: (Noun & { subjects: Sort[]; objects: Sort[] })[] = [
  { one: "attacks", many: "attack", subjects: ["men"], objects: ["men", "squares"] },
  {
    one: "is attacked by",
    many: "are attacked by",
    subjects: ["men", "squares"],
    objects: ["men"],
  },
  { one: "holds", many: "hold", subjects: ["squares", "lines"], objects: ["men"] },
];

const COUNTED = ["exactly", "at most", "at least"];
/** In place of a quantifier, for a rule about one square. */
const NAMED = "the square";
const MOST = 64;

const MAN: Word = { one: "man", many: "men", sort: "men" };
const PLACES = [
  ...regular("squares", ["square", "target"]),
  ...regular("lines", ["rank", "file", "diagonal", "line", "region"]),
];
const SIDES: Word[] = [
  { one: "enemy", many: "enemies", sort: "men" },
  ...regular("men", ["friend"]),
];

function regular(sort: Sort, nouns: string[]): Word[] {
  return nouns.map((one) => ({ one, many: `${one}s`, sort }));
}

/** The four lists for one side of the verb: `at most`, `2`, `black`, `knights`. */
class Phrase {
  private readonly amount: HTMLSelectElement;
  private readonly number: HTMLSelectElement;
  private readonly adjective: HTMLSelectElement;
  private readonly noun: HTMLSelectElement;
  word = MAN;

  constructor(id: string, amounts: string[]) {
    const part = (name: string) => byId(`${id}-${name}`, HTMLSelectElement);
    [this.amount, this.number] = [part("amount"), part("number")];
    [this.adjective, this.noun] = [part("adjective"), part("noun")];
    offer(this.amount, amounts);
    offer(this.number, numbers(0, MOST), "1");
  }

  get isNamed(): boolean {
    return this.amount.value === NAMED;
  }

  get isPlural(): boolean {
    return !this.number.hidden && this.number.value !== "1";
  }

  get text(): string {
    const noun = this.isPlural ? this.word.many : this.word.one;
    if (this.isNamed) return noun;
    const things = `${this.adjective.value} ${noun}`.trim();
    if (this.amount.value === "a") return `${/^[aeio]/.test(things) ? "an" : "a"} ${things}`;
    return [this.amount.value, ...(this.number.hidden ? [] : [this.number.value]), things].join(
      " ",
    );
  }

  offer(words: Word[]): void {
    const nouns = words.map(({ one }) => one);
    offer(this.noun, nouns);
    this.word = words[this.noun.selectedIndex] ?? MAN;
    const isBare = this.isNamed || SIDES.includes(this.word);
    offer(this.adjective, isBare ? [""] : ADJECTIVES[this.word.sort]);
    this.adjective.hidden = this.adjective.length < 2;
    this.number.hidden = !COUNTED.includes(this.amount.value);
  }
}

const subject = new Phrase("subject", ["each", "no", ...COUNTED, NAMED]);
const object = new Phrase("object", ["a", "no", ...COUNTED]);
const verbs = byId("verb", HTMLSelectElement);
let men: Word[] = [];
let squares: string[] = [];

/** Fits each list to the choices before it, and gives the rule that they make. */
export function sentence(): string {
  subject.offer(subject.isNamed ? regular("squares", squares) : [MAN, ...men, ...PLACES]);
  const fitting = VERBS.filter(({ subjects }) => subjects.includes(subject.word.sort));
  const names = fitting.map(({ one }) => one);
  offer(verbs, names);
  const verb = fitting[verbs.selectedIndex];
  const objects = [MAN, ...(subject.word.sort === "men" ? SIDES : []), ...men, ...PLACES];
  object.offer(objects.filter(({ sort }) => verb?.objects.includes(sort)));
  return `${subject.text} ${subject.isPlural ? verb?.many : verb?.one} ${object.text}`;
}

export function offerWords(nouns: Noun[], { cells }: Picture): void {
  men = nouns.map((noun) => ({ ...noun, sort: "men" }));
  squares = cells
    .map(({ square }) => square)
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  preview();
}

function preview(): void {
  byId("rule-preview", HTMLElement).textContent = sentence();
}

export function startSentence(): void {
  byId("sentence", HTMLElement).onchange = preview;
}
