// The author's board: its brushes, and the solutions that are laid over it.

import { Board, type Overlay } from "./board";
import { byId } from "./dom";
import { figureOf, sample, showKey } from "./key";
import type { Cell, Men, Sketch, Swatch } from "./protocol";
import { Tints } from "./regions";
import type { Stroke } from "./strokes";
import { type Tool, Tools } from "./tools";

export class Canvas {
  private readonly board = new Board(byId("canvas", HTMLElement), (cells, stroke) =>
    this.touch(cells, stroke),
  );
  private readonly brushes = new Tools<Swatch>(byId("brushes", HTMLElement), (brush) =>
    this.board.takeDrags(brush?.mark !== "man"),
  );
  private readonly showsSolutions = byId("show-solutions", HTMLInputElement);
  private tints = new Tints();
  private sketch: Sketch | null = null;
  private solutions: Men[] = [];

  constructor(private readonly paint: (squares: string[], sign: string, isStart: boolean) => void) {
    this.showsSolutions.onchange = () => this.draw();
  }

  /** For another puzzle, whose regions need not keep the colours of this one's. */
  forgetColours(): void {
    this.tints = new Tints();
  }

  show(sketch: Sketch): void {
    const regions = sketch.brushes.flatMap(({ mark, sign }) => (mark === "region" ? [sign] : []));
    this.tints.fit(sketch.picture, regions);
    this.brushes.show(sketch.brushes.map((brush) => this.tool(brush, sketch)));
    this.sketch = sketch;
    this.lay([]);
  }

  /** Shows the first solution faintly, and where the second differs. */
  lay(solutions: Men[]): void {
    this.solutions = solutions;
    this.draw();
  }

  private draw(): void {
    if (!this.sketch) return;
    const [men = {}, second = men] = this.showsSolutions.checked ? this.solutions : [];
    const differs = differences(men, second);
    const rivals = Object.fromEntries(
      Object.entries(second).filter(([at]) => differs.includes(at)),
    );
    const overlay: Overlay = { men, rivals, effects: { answer: Object.keys(men), differs } };
    const { picture } = this.sketch;
    this.board.show(picture, this.tints, overlay);
    showKey(byId("canvas-key", HTMLElement), picture, overlay, Object.values(men)[0] ?? "");
  }

  private touch(cells: Cell[], { isStart, isSecondary }: Stroke): void {
    const eraser = this.sketch?.brushes.find(({ mark }) => mark === "empty");
    const brush = isSecondary ? eraser : this.brushes.chosen;
    const squares = cells.map(({ square }) => square);
    if (brush) this.paint(squares, brush.sign, isStart);
  }

  private tool(value: Swatch, { picture }: Sketch): Tool<Swatch> {
    const { mark, sign, label } = value;
    if (mark === "man") return { value, label, face: [figureOf(picture, sign)] };
    const face = sample(value);
    if (mark === "number") return { value, label, face: [face] };
    if (mark !== "region") return { value, label, face: [face, label] };
    face.style.setProperty("--tint", this.tints.of(sign));
    return { value, label, face: [face, sign] };
  }
}

/** The squares on which two solutions do not have the same. */
export function differences(one: Men, other: Men): string[] {
  return Object.keys({ ...one, ...other })
    .filter((square) => one[square] !== other[square])
    .sort();
}
