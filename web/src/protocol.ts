// What the page asks the library, and what it answers. src/playground/ is the other side.

/** One puzzle of a text. The file name, if there is one, tells the library how to read it. */
export interface Source {
  text: string;
  file: string;
  index: number;
  /** Other files of its folder, by name: a `chesspuz.toml`, and those that a manifest names. */
  beside: Record<string, string>;
}

/** Offsets count UTF-16 units, as JavaScript's strings do. */
export interface Edit {
  from: number;
  to: number;
  insert: string;
}

export interface Finding {
  severity: "error" | "warning";
  code: string;
  message: string;
  from: number;
  to: number;
  fixes: { title: string; edits: Edit[] }[];
}

/** What is drawn on a square, or would be by a brush. */
export interface Swatch {
  mark: "empty" | "target" | "lit" | "hole" | "wall" | "number" | "man" | "region";
  /** As a board file has it: the letter of a man, the name of a region, a digit. */
  sign: string;
  label: string;
  takesMan: boolean;
}

export interface Cell extends Swatch {
  square: string;
}

export interface Figure {
  letter: string;
  name: string;
  svg: string;
}

export interface Picture {
  width: number;
  height: number;
  wrapsFiles: boolean;
  wrapsRanks: boolean;
  /** From the top left, row by row. */
  cells: Cell[];
  figures: Figure[];
}

export interface Noun {
  one: string;
  many: string;
}

/** One part of a piece list. */
export interface Term {
  /** A number, `most`, `fewest` or `any`. */
  quantity: string;
  colour: "white" | "black" | "each";
  man: Noun;
}

/** The keys of a board file. */
export interface Form {
  /** Each key that suits its kind, with its values. */
  values: Record<string, string[]>;
  army: Term[];
  /** The men that it could place. */
  men: Noun[];
  placesBlack: boolean;
}

/** What a text draws, even while that is no valid puzzle. */
export interface Sketch {
  picture: Picture;
  brushes: Swatch[];
  /** Only a board file has one. */
  form: Form | null;
}

export interface Reading {
  findings: Finding[];
  names: string[];
  /** The one under which the text would be read the same. */
  extension: "board" | "toml" | "txt";
  sketch: Sketch | null;
  /** With a doubt it is not certain, but only the first reading. It is at `offset` in the text. */
  puzzle: { id: string; task: string; isCertain: boolean; offset: number } | null;
}

export interface Shape {
  kind: string;
  width: number;
  height: number;
}

export type Change =
  | { paint: { squares: string[]; sign: string } }
  | { set: { key: string; values: string[] } }
  | { reshape: Shape };

/** A puzzle as a player gets it. */
export interface Challenge {
  /** The same for the same board, men and rules, whatever the name and the file. */
  id: string;
  name: string;
  task: string;
  rules: string[];
  /** Paragraphs on the kind, the board and the men. */
  notes: string[];
  picture: Picture;
  /** The letters that a player places. */
  army: string[];
}

/** A letter for each square that has a man. */
export type Men = Record<string, string>;

/** A square, and the letter of a man that a hint has shown cannot stand there. */
export type RuledOut = [string, string];

/** What a player has done. */
export interface Position {
  men: Men;
  crosses: string[];
  ruledOut: RuledOut[];
}

export interface Judgement {
  effects: { lit?: string[]; attacked?: string[]; off?: string[] };
  clashes: string[];
  /** The squares of the clash that `status` tells of. */
  culprits: string[];
  /** The rules that a move breaks, and those that do not hold yet, as the challenge words them. */
  broken: string[];
  unmet: string[];
  /** How many of each letter are still to be placed, or are too many. An open man has no entry. */
  left: Record<string, number>;
  status: string;
  /** Whether the men obey every rule, whether or not they are the most or the fewest. */
  isLawful: boolean;
  isSolved: boolean;
}

export interface Hint {
  text: string;
  place?: Men;
  /** The squares that no man is left for. */
  exclude?: string[];
  ruledOut?: RuledOut[];
  because?: string[];
}

export interface Solutions {
  found: Men[];
  /** The most or the fewest, if the puzzle asks for it. */
  placed: number | null;
}

export interface Order {
  kind: string;
  side: number;
  stars: number;
  difficulty: string;
  seed: number;
}

/** The end of a search: its value, or why there is none. */
export type Searched<T> = { value: T } | { undecided: string };

export interface Calls {
  read: [Source, Reading];
  edit: [Source & { change: Change }, string];
  svg: [Source, string];
  boardFile: [Source, string];
  /** The `id` of the puzzle on each line. */
  identify: [Source, (string | null)[]];
  challenge: [Source, Challenge];
  judge: [Source & { position: Position; placed: number | null }, Judgement];
  check: [Source, Finding[]];
  count: [Source, Searched<string>];
  solutions: [Source & { wanted: number }, Searched<Solutions>];
  grade: [Source, Searched<string | null>];
  hint: [Source & { position: Position }, Searched<Hint>];
  generate: [{ order: Order }, string];
}

export type Reply<T> = { ok: T } | { error: string };

export function sourceOf(text: string, file = ""): Source {
  return { text, file, index: 0, beside: {} };
}
