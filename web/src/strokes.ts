// Tells a tap or a drag on the board from a swipe or a pinch, which belong to the browser.

/** A file and a row from the top left. It may be off the board. */
export type Point = [number, number];

export interface Stroke {
  /** False for the squares that a drag goes on to. */
  isStart: boolean;
  /** Made with the right button. */
  isSecondary: boolean;
}

export interface Surface {
  locate(event: PointerEvent): Point;
  /** Whether a drag does anything. If not, a finger that moves is scrolling. */
  takesDrags(): boolean;
  draw(points: Point[], stroke: Stroke): void;
}

/** How far a finger may slip in a tap, in pixels. */
const SLIP = 10;

export function watchStrokes(root: HTMLElement, surface: Surface): void {
  let held: { press: PointerEvent; last: Point; hasBegun: boolean } | null = null;

  const begin = () => {
    if (!held || held.hasBegun) return;
    held.hasBegun = true;
    surface.draw([held.last], { isStart: true, isSecondary: held.press.button === 2 });
  };
  const drag = (event: PointerEvent) => {
    if (held?.press.pointerId !== event.pointerId) return;
    const { press, last, hasBegun } = held;
    const isSecondary = press.button === 2;
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!hasBegun && distance <= SLIP) return;
    if (!isSecondary && !surface.takesDrags()) {
      held = null;
      return;
    }
    begin();
    held.last = surface.locate(event);
    const points = between(last, held.last);
    if (points.length > 0) surface.draw(points, { isStart: false, isSecondary });
  };

  window.addEventListener("pointerdown", (press) => {
    const isOnBoard = press.target instanceof Node && root.contains(press.target);
    // A second finger, wherever it lands, makes a pinch of the first.
    const starts = isOnBoard && press.isPrimary && [0, 2].includes(press.button);
    held = starts ? { press, last: surface.locate(press), hasBegun: false } : null;
    if (press.pointerType === "mouse") begin();
  });
  window.addEventListener("pointermove", drag);
  window.addEventListener("pointerup", (event) => {
    drag(event);
    begin();
    held = null;
  });
  window.addEventListener("pointercancel", () => {
    held = null;
  });
  root.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** The line from one point to another, without the first. A fast pointer reports only its ends. */
function between([file, row]: Point, [toFile, toRow]: Point): Point[] {
  const steps = Math.max(Math.abs(toFile - file), Math.abs(toRow - row));
  return Array.from({ length: steps }, (_, step): Point => {
    const share = (step + 1) / steps;
    return [Math.round(file + (toFile - file) * share), Math.round(row + (toRow - row) * share)];
  });
}
