// A player's moves, and what the browser keeps of them. Each puzzle has one game, under its `id`.

import { notify } from "./dom";
import type { Position } from "./protocol";
import { lasting, onOtherTab } from "./storage";

/** What `put` takes for a cross. No man has this letter. */
export const CROSS = "×";
export const EMPTY: Position = { men: {}, crosses: [], ruledOut: [] };

/** So many moves can still be undone after a reload. */
const MOVES_KEPT = 30;

export interface Moves {
  position: Position;
  earlier: Position[];
}

/** `position` with `content` on `square`: a letter, a cross, or nothing. */
export function put(position: Position, square: string, content: string | null): Position {
  const { [square]: _, ...men } = position.men;
  const crosses = position.crosses.filter((other) => other !== square);
  if (content === CROSS) crosses.push(square);
  else if (content) men[square] = content;
  return { ...position, men, crosses };
}

export function contentOf({ men, crosses }: Position, square: string): string | null {
  return crosses.includes(square) ? CROSS : (men[square] ?? null);
}

export function loadGame(id: string): Moves {
  return lasting.recallJson<Moves>(`game:${id}`) ?? { position: EMPTY, earlier: [] };
}

export function saveGame(id: string, { position, earlier }: Moves): void {
  const kept = JSON.stringify({ position, earlier: earlier.slice(-MOVES_KEPT) });
  if (!lasting.remember(`game:${id}`, kept)) notify("The browser cannot keep this game.");
}

/** Its history goes, or a few hundred levels would fill the store. */
export function markSolved(id: string, position: Position): void {
  saveGame(id, { position, earlier: [] });
  lasting.remember(`won:${id}`, "yes");
}

export function progressOf(id: string | null): "solved" | "started" | "new" {
  if (id === null) return "new";
  if (lasting.recall(`won:${id}`) !== null) return "solved";
  const { men, crosses } = loadGame(id).position;
  return Object.keys(men).length + crosses.length > 0 ? "started" : "new";
}

/** Tells of each game in which another tab moves. */
export function onMoveElsewhere(moved: (id: string) => void): void {
  onOtherTab((key) => /^(game|won):/.test(key) && moved(key.replace(/^\w+:/, "")));
}
