// What the page asks the library, and what it answers. src/playground/ is the other side.

/** One puzzle of a text. The file name, if there is one, tells the library how to read it. */
export interface Source {
  text: string;
  file: string;
  index: number;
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

export interface Cell {
  square: string;
  mark: "empty" | "target" | "lit" | "hole" | "wall" | "man" | "region";
  /** What a screen reader says of the mark. */
  label: string;
  /** The letter of a drawn man, or the name of a region. */
  name: string | null;
  region: number | null;
  takesMan: boolean;
}

export interface Figure {
  letter: string;
  name: string;
  svg: string;
}

export type Brush =
  | { mark: "empty" | "target" | "hole" | "wall" }
  | { mark: "man"; letter: string }
  | { mark: "region"; region: number; name: string };

export interface View {
  name: string;
  width: number;
  height: number;
  wrapsFiles: boolean;
  wrapsRanks: boolean;
  task: string;
  rules: string[];
  /** From the top left, row by row. */
  cells: Cell[];
  figures: Figure[];
  /** The letters that a player places. */
  army: string[];
  brushes: Brush[];
  /** Whether the army is `most` or `fewest`, so that only a search can tell a solution. */
  isExtreme: boolean;
  /** False if the text has a doubt, so that this is only its first reading. */
  isCertain: boolean;
}

/** A square, and the letter of a man that a hint has shown cannot stand there. */
export type RuledOut = [string, string];

/** What a player has done: a letter on each square that has his man, and the squares crossed out. */
export interface Position {
  men: Record<string, string>;
  crosses: string[];
  ruledOut: RuledOut[];
}

export interface Judgement {
  lit: string[];
  attacked: string[];
  switchedOff: string[];
  clashes: string[];
  /** How many of each letter are still to be placed. The open man has no entry. */
  left: Record<string, number>;
  status: string;
  /** Whether the men obey every rule, whether or not they are the most or the fewest. */
  isLawful: boolean;
  isSolved: boolean;
}

export interface Hint {
  text: string;
  place: Record<string, string>;
  /** The squares that no man is left for. */
  exclude: string[];
  ruledOut: RuledOut[];
  because: string[];
}

/** The end of a search: its value, or why there is none. */
export type Searched<T> = { value: T } | { undecided: string };

export interface Calls {
  read: [Source, { findings: Finding[]; names: string[]; view: View | null }];
  paint: [Source & { square: string; brush: Brush }, string];
  svg: [Source, string];
  boardFile: [Source, string];
  judge: [Source & { position: Position; placed: number | null }, Judgement];
  check: [Source, Finding[]];
  count: [Source, Searched<string>];
  placed: [Source, Searched<number | null>];
  solutions: [Source, Searched<{ men: string; svg: string }[]>];
  grade: [Source, Searched<string | null>];
  hint: [Source & { position: Position }, Searched<Hint>];
}

export type Reply<T> = { ok: T } | { error: string };
