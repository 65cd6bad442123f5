// How regions are told apart: neighbours get unlike colours, and each patch bears its name.

import type { Picture } from "./protocol";

type Rgb = [number, number, number];

/** Light enough for black men and ink, and unlike in lightness as well as in hue. */
const TINTS: Rgb[] = [
  [255, 242, 130],
  [125, 165, 245],
  [244, 135, 125],
  [150, 222, 120],
  [200, 150, 240],
  [255, 188, 105],
  [180, 236, 255],
  [255, 200, 228],
  [85, 192, 175],
  [184, 158, 132],
  [242, 242, 238],
  [165, 178, 70],
];

/** Two tints that are nearer than this are not put side by side, while there is a choice. */
const CLEARLY_UNLIKE = 150;

/** The colour of each region, by its name. A region keeps its colour while it is painted. */
export class Tints {
  private readonly chosen = new Map<string, Rgb>();

  /** Colours the regions of `picture`, and those of `spare` that it does not have yet. */
  fit(picture: Picture, spare: string[]): void {
    const neighbours = neighboursOfRegions(picture);
    // Where a region is in several patches, two that had one colour would look like one region.
    const isScattered = namedSquares(picture).size > neighbours.size;
    const byNeed = [...neighbours].sort(([, one], [, other]) => other.size - one.size);
    for (const name of [...byNeed.map(([name]) => name), ...spare]) {
      const around = [...(neighbours.get(name) ?? [])].map((other) => this.chosen.get(other));
      const own = this.chosen.get(name);
      if (own && !around.includes(own)) continue;
      this.chosen.set(
        name,
        this.best(
          around.filter((tint) => tint !== undefined),
          isScattered,
        ),
      );
    }
  }

  of(name: string): string {
    return `rgb(${this.chosen.get(name) ?? TINTS[0]})`;
  }

  /** Of the tints that stand out from those `around`, the least used; or the other way round. */
  private best(around: Rgb[], avoidsRepeats: boolean): Rgb {
    const used = [...this.chosen.values()];
    const rated = TINTS.map((tint) => {
      const gap = Math.min(CLEARLY_UNLIKE, ...around.map((other) => distance(tint, other)));
      return { tint, gap, uses: used.filter((other) => other === tint).length };
    });
    return rated.reduce((best, one) => {
      const [clearer, rarer] = [one.gap - best.gap, best.uses - one.uses];
      return (avoidsRepeats ? rarer || clearer : clearer || rarer) > 0 ? one : best;
    }).tint;
  }
}

/** The eye tells greens apart best. */
function distance([red, green, blue]: Rgb, other: Rgb): number {
  return Math.hypot(1.6 * (red - other[0]), 2 * (green - other[1]), 1.4 * (blue - other[2]));
}

export function regionAt({ cells }: Picture, index: number): string | undefined {
  const cell = cells[index];
  return cell?.mark === "region" ? cell.sign : undefined;
}

/** The squares that share a side with this one. */
function beside({ width, cells }: Picture, index: number): number[] {
  const file = index % width;
  const sides = [file > 0 ? index - 1 : -1, file < width - 1 ? index + 1 : -1];
  return [...sides, index - width, index + width].filter((other) => other in cells);
}

function neighboursOfRegions(picture: Picture): Map<string, Set<string>> {
  const neighbours = new Map<string, Set<string>>();
  for (const index of picture.cells.keys()) {
    const name = regionAt(picture, index);
    if (name === undefined) continue;
    const others = neighbours.get(name) ?? new Set();
    for (const other of beside(picture, index)) others.add(regionAt(picture, other) ?? name);
    others.delete(name);
    neighbours.set(name, others);
  }
  return neighbours;
}

/** The first square of each patch. A region may be in several. */
export function namedSquares(picture: Picture): Set<number> {
  const [named, seen] = [new Set<number>(), new Set<number>()];
  for (const first of picture.cells.keys()) {
    const name = regionAt(picture, first);
    if (name === undefined || seen.has(first)) continue;
    named.add(first);
    // A set's iterator also visits what is added on the way.
    const patch = new Set([first]);
    for (const index of patch) {
      seen.add(index);
      for (const other of beside(picture, index)) {
        if (regionAt(picture, other) === name) patch.add(other);
      }
    }
  }
  return named;
}
