// A board that takes the mouse, touch and the keyboard. It knows no rule: it shows what it is told.

import { make, svgUrl } from "./dom";
import type { Cell, Men, Picture, RuledOut } from "./protocol";
import { namedSquares, regionAt, type Tints } from "./regions";
import { type Point, type Stroke, watchStrokes } from "./strokes";

/** What can be shown on a square besides its mark, and how the key and a screen reader say it. */
export const EFFECTS = {
  lit: "lit or guarded",
  attacked: "attacked or barred",
  off: "switched off",
  clash: "breaks a rule",
  cross: "crossed out",
  because: "a reason for the hint",
  exclude: "the hint crosses this out",
  place: "the hint places a man here",
  answer: "in a solution",
  differs: "a second solution differs here",
};

export type Effect = keyof typeof EFFECTS;

export interface Overlay {
  /** Men who are not drawn in the puzzle. */
  men?: Men;
  /** Men who are shown small, beside those. */
  rivals?: Men;
  ruledOut?: RuledOut[];
  effects?: Partial<Record<Effect, string[]>>;
}

export class Board {
  private picture: Picture | null = null;
  private squares: HTMLElement[] = [];
  /** What each square shows, so that a move redraws only those that it changes. */
  private looks: string[] = [];
  private cursor = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly act: (cells: Cell[], stroke: Stroke) => void,
  ) {
    root.role = "grid";
    root.addEventListener("keydown", (event) => this.key(event));
    watchStrokes(root, {
      locate: (event) => this.locate(event),
      takesDrags: () => root.classList.contains("takes-drags"),
      draw: (points, stroke) => this.draw(points, stroke),
    });
  }

  /** The cell that the keyboard acts on, if the board has the focus. */
  get current(): Cell | undefined {
    const hasFocus = this.root.contains(document.activeElement);
    return hasFocus ? this.picture?.cells[this.cursor] : undefined;
  }

  /** Without drags, a finger that moves over the board scrolls the page. */
  takeDrags(wanted: boolean): void {
    this.root.classList.toggle("takes-drags", wanted);
  }

  show(picture: Picture, tints: Tints, overlay: Overlay = {}): void {
    const { men = {}, rivals = {}, ruledOut = [], effects = {} } = overlay;
    const { width, height, cells } = picture;
    if (width !== this.picture?.width || height !== this.picture.height) this.build(picture);
    this.picture = picture;
    this.root.classList.toggle("wraps-files", picture.wrapsFiles);
    this.root.classList.toggle("wraps-ranks", picture.wrapsRanks);
    const figures = new Map(picture.figures.map((figure) => [figure.letter, figure]));
    const named = namedSquares(picture);
    const shown = Object.entries(effects).map(([name, squares]) => {
      return { name: name as Effect, squares: new Set(squares) };
    });
    cells.forEach(({ square, mark, sign, label }, index) => {
      const own = shown.flatMap(({ name, squares }) => (squares.has(square) ? [name] : []));
      const placed = figures.get(men[square] ?? "");
      const man = mark === "man" ? figures.get(sign) : placed;
      const barred = ruledOut.flatMap(([at, letter]) => (at === square ? [letter] : []));
      const note = !man && !own.includes("cross") && barred.length ? `not ${barred.join("")}` : "";
      const words = [square, mark === "empty" ? "" : label, placed?.name, note];
      this.redraw(index, {
        classes: [`square mark-${mark}`, ...own, ...edges(picture, index)].join(" "),
        label: [...words, ...own.map((name) => EFFECTS[name])].filter(Boolean).join(", "),
        tint: mark === "region" ? tints.of(sign) : "",
        text: mark === "number" || named.has(index) ? sign : "",
        man: man?.svg,
        rival: figures.get(rivals[square] ?? "")?.svg,
        note,
      });
    });
  }

  private redraw(index: number, look: Look): void {
    const [square, summary] = [this.squares[index], Object.values(look).join("\n")];
    if (!square || this.looks[index] === summary) return;
    this.looks[index] = summary;
    square.className = look.classes;
    square.ariaLabel = look.label;
    square.style.setProperty("--tint", look.tint);
    const image = (className: string, svg: string | undefined) =>
      svg ? [make("img", { className, src: svgUrl(svg), alt: "", draggable: false })] : [];
    square.replaceChildren(
      ...image("man", look.man),
      ...image("rival", look.rival),
      ...(look.text ? [make("b", {}, look.text)] : []),
      ...(look.note ? [make("small", {}, look.note)] : []),
    );
  }

  private build({ width, height, cells }: Picture): void {
    [this.cursor, this.looks] = [0, []];
    this.squares = cells.map(({ square }, index) => {
      const element = make("td", { role: "gridcell", tabIndex: index ? -1 : 0 });
      element.dataset.square = square;
      return element;
    });
    const label = (text: string) => make("th", { className: "label", ariaHidden: "true" }, text);
    const name = (index: number, part: RegExp) => cells[index]?.square.match(part)?.[0] ?? "";
    const rows = Array.from({ length: height }, (_, row) => {
      const squares = this.squares.slice(row * width, (row + 1) * width);
      return make("tr", { role: "row" }, label(name(row * width, /\d+/)), ...squares);
    });
    const files = Array.from({ length: width }, (_, file) => label(name(file, /\D+/)));
    this.root.style.setProperty("--files", `${width}`);
    this.root.style.setProperty("--longest", `${Math.max(width, height)}`);
    this.root.replaceChildren(...rows, make("tr", {}, label(""), ...files));
  }

  private locate({ clientX, clientY }: PointerEvent): Point {
    const [first, last] = [0, -1].map((end) => this.squares.at(end)?.getBoundingClientRect());
    if (!first || !last || !this.picture) return [-1, -1];
    return [
      Math.floor((this.picture.width * (clientX - first.left)) / (last.right - first.left)),
      Math.floor((this.picture.height * (clientY - first.top)) / (last.bottom - first.top)),
    ];
  }

  private draw(points: Point[], stroke: Stroke): void {
    if (!this.picture) return;
    const { width, cells } = this.picture;
    const within = points.filter(([file]) => file >= 0 && file < width);
    const indices = within.map(([file, row]) => row * width + file);
    this.moveTo(indices.at(-1) ?? -1, { preventScroll: true });
    const touched = indices.flatMap((index) => cells[index] ?? []);
    this.act(touched, stroke);
  }

  private key(event: KeyboardEvent): void {
    const width = this.picture?.width ?? 1;
    const file = this.cursor % width;
    const moves: Record<string, number> = {
      ArrowLeft: file > 0 ? -1 : 0,
      ArrowRight: file < width - 1 ? 1 : 0,
      ArrowUp: -width,
      ArrowDown: width,
      Home: -file,
      End: width - 1 - file,
    };
    const move = moves[event.key];
    if (move !== undefined) this.moveTo(this.cursor + move, {});
    else if (this.current && (event.key === "Enter" || event.key === " ")) {
      this.act([this.current], { isStart: true, isSecondary: false });
    } else return;
    event.preventDefault();
  }

  private moveTo(index: number, options: FocusOptions): void {
    const [from, to] = [this.squares[this.cursor], this.squares[index]];
    if (!from || !to) return;
    from.tabIndex = -1;
    to.tabIndex = 0;
    to.focus(options);
    this.cursor = index;
  }
}

interface Look {
  classes: string;
  label: string;
  tint: string;
  /** A number, or the name of a region. */
  text: string;
  man: string | undefined;
  rival: string | undefined;
  note: string;
}

/** The classes that give a square its shade, the rim of the board, and the borders of its region. */
function edges(picture: Picture, index: number): string[] {
  const { width, height } = picture;
  const [file, row] = [index % width, Math.floor(index / width)];
  const differs = (other: number) => regionAt(picture, other) !== regionAt(picture, index);
  const classes = {
    dark: (file + height - row) % 2 === 1,
    west: file === 0,
    east: file === width - 1,
    north: row === 0,
    south: row === height - 1,
    "border-west": file > 0 && differs(index - 1),
    "border-north": row > 0 && differs(index - width),
  };
  return Object.entries(classes).flatMap(([name, holds]) => (holds ? [name] : []));
}
