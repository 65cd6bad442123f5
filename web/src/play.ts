// Playing one puzzle. The library judges each position; this keeps the moves and shows the verdict.

import { Board, type Overlay } from "./board";
import { attempt, byId, isUndo, make, onClick, onKey } from "./dom";
import {
  CROSS,
  contentOf,
  EMPTY,
  loadGame,
  type Moves,
  markSolved,
  onMoveElsewhere,
  put,
  saveGame,
} from "./games";
import { figureOf, showKey } from "./key";
import { errands, quick, searching } from "./library";
import type {
  Cell,
  Challenge,
  Hint,
  Judgement,
  Position,
  Searched,
  Solutions,
  Source,
} from "./protocol";
import { Tints } from "./regions";
import type { Stroke } from "./strokes";
import { type Tool, Tools } from "./tools";

interface Game {
  source: Source;
  challenge: Challenge;
  tints: Tints;
  moves: Moves;
  hint: Hint | null;
  /** What the search for one solution found, once it has ended. */
  survey: Searched<Solutions> | null;
}

const screen = byId("play", HTMLElement);
const status = byId("status", HTMLElement);
const hintButton = byId("hint", HTMLButtonElement);
const board = new Board(byId("table", HTMLElement), touch);
const tray = new Tools<string>(byId("tray", HTMLElement), (tool) =>
  board.takeDrags(tool === CROSS),
);
let game: Game | null = null;
/** Whether the present drag puts crosses down, or takes them up. */
let dragCrosses = true;

/** Takes up the game of `challenge` where it was left. */
export async function play(source: Source, challenge: Challenge): Promise<void> {
  byId("title", HTMLElement).textContent = challenge.name;
  byId("task", HTMLElement).textContent = challenge.task;
  byId("notes", HTMLElement).replaceChildren(...challenge.notes.map((note) => make("p", {}, note)));
  tray.show([]);
  const tints = new Tints();
  tints.fit(challenge.picture, []);
  game = { source, challenge, tints, moves: loadGame(challenge.id), hint: null, survey: null };
  attempt(survey(source));
  await judge(game);
}

export function stopPlaying(): void {
  game = null;
  errands.cancel();
}

async function survey(source: Source): Promise<void> {
  const survey = await searching.ask("solutions", { ...source, wanted: 1 });
  if (game?.source === source) update({ survey });
}

function update(changes: Partial<Game>): void {
  if (!game) return;
  game = { ...game, ...changes };
  attempt(judge(game));
}

function touch(cells: Cell[], { isStart, isSecondary }: Stroke): void {
  const [cell] = cells;
  if (!game) return;
  const { position, earlier } = game.moves;
  if (isStart) {
    dragCrosses = !cell || contentOf(position, cell.square) !== CROSS;
    if (cell) toggle(cell, isSecondary ? CROSS : tray.chosen);
    return;
  }
  const [from, to] = dragCrosses ? [null, CROSS] : [CROSS, null];
  const hit = cells.filter((cell) => cell.takesMan && contentOf(position, cell.square) === from);
  if (hit.length === 0) return;
  // The squares of one drag are undone together.
  setMoves({
    position: hit.reduce((sofar, { square }) => put(sofar, square, to), position),
    earlier,
  });
}

function toggle({ square, takesMan }: Cell, tool: string | undefined): void {
  if (!game || !tool) return;
  if (!takesMan) {
    status.textContent = `${square} takes no man.`;
    return;
  }
  const content = contentOf(game.moves.position, square);
  const removes = content === tool || (content !== null && ![content, tool].includes(CROSS));
  move(put(game.moves.position, square, removes ? null : tool));
}

function move(position: Position): void {
  if (game) setMoves({ position, earlier: [...game.moves.earlier, game.moves.position] });
}

function undo(): void {
  const earlier = [...(game?.moves.earlier ?? [])];
  const position = earlier.pop();
  if (position) setMoves({ position, earlier });
}

function setMoves(moves: Moves): void {
  if (!game) return;
  errands.cancel();
  saveGame(game.challenge.id, moves);
  update({ moves, hint: null });
}

function verdictOn({ source, moves, survey }: Game): Promise<Judgement> {
  const placed = survey && "value" in survey ? survey.value.placed : null;
  return quick.ask("judge", { ...source, position: moves.position, placed });
}

async function judge(own: Game): Promise<void> {
  const { challenge, moves, hint, survey } = own;
  const verdict = await verdictOn(own);
  if (verdict.isSolved && game?.moves === moves) markSolved(challenge.id, moves.position);
  if (own !== game) return;
  const overlay = overlayOf(own, verdict);
  board.show(challenge.picture, own.tints, overlay);
  showKey(byId("key", HTMLElement), challenge.picture, overlay, challenge.army[0] ?? "K");
  showTray(challenge, verdict);
  showRules(challenge, verdict);
  const isImpossible = survey !== null && "value" in survey && survey.value.found.length === 0;
  const isUnproved = survey && "undecided" in survey && verdict.isLawful && !verdict.isSolved;
  const doubt = isUnproved ? ` Whether it can be beaten is ${survey.undecided}.` : "";
  status.textContent = hint?.text ?? verdict.status + doubt;
  byId("impossible", HTMLElement).hidden = !isImpossible;
  screen.classList.toggle("solved", verdict.isSolved);
  byId("undo", HTMLButtonElement).disabled = moves.earlier.length === 0;
  hintButton.disabled = verdict.isSolved || isImpossible || challenge.army.length === 0;
  hintButton.textContent = isPlayable(hint) ? "Play hint" : "Hint";
}

function overlayOf({ moves: { position }, hint }: Game, verdict: Judgement): Overlay {
  return {
    men: position.men,
    ruledOut: position.ruledOut,
    effects: {
      ...verdict.effects,
      clash: verdict.clashes,
      cross: position.crosses,
      because: hint?.because,
      exclude: hint?.ruledOut?.map(([square]) => square),
      place: Object.keys(hint?.place ?? {}),
    },
  };
}

function showTray({ army, picture }: Challenge, { left }: Judgement): void {
  const men = army.map((letter): Tool<string> => {
    const label = picture.figures.find((figure) => figure.letter === letter)?.name ?? letter;
    return { value: letter, label, face: [figureOf(picture, letter), stock(left[letter])] };
  });
  const cross = { value: CROSS, label: "cross out", face: [`${CROSS} cross out`] };
  tray.show(men.length > 0 ? [...men, cross] : []);
  const isSpent = (letter: string) => (left[letter] ?? 1) <= 0;
  if (isSpent(tray.chosen ?? CROSS)) tray.choose(({ value }) => value !== CROSS && !isSpent(value));
}

function stock(left: number | undefined): string {
  if (left === undefined) return "any";
  return left < 0 ? `${-left} extra` : `${left} left`;
}

function showRules({ rules }: Challenge, { broken, unmet }: Judgement): void {
  const items = rules.map((rule) => {
    const state = broken.includes(rule) ? "broken" : unmet.includes(rule) ? "unmet" : "met";
    return make("li", { className: state, ariaLabel: `${rule} (${state})` }, rule);
  });
  byId("rules", HTMLElement).replaceChildren(...items);
}

function isPlayable(hint: Hint | null): hint is Hint {
  return hint?.place !== undefined;
}

/** The first press shows the next step, and the second plays it. */
async function hint(): Promise<void> {
  const own = game;
  if (!own || hintButton.disabled) return;
  const { position } = own.moves;
  if (isPlayable(own.hint)) {
    const { exclude = [], place = {}, ruledOut = [] } = own.hint;
    const changes = [...exclude.map((at) => [at, CROSS] as const), ...Object.entries(place)];
    const noted = { ...position, ruledOut: [...position.ruledOut, ...ruledOut] };
    return move(changes.reduce((sofar, [at, content]) => put(sofar, at, content), noted));
  }
  const verdict = await verdictOn(own);
  if (own.moves !== game?.moves) return;
  // A clash needs no search.
  if (verdict.culprits.length > 0) {
    return update({
      hint: { text: `${verdict.status} Mend that first.`, because: verdict.culprits },
    });
  }
  errands.cancel();
  status.textContent = "Thinking…";
  const step = await errands.ask("hint", { ...own.source, position });
  if (own.moves !== game?.moves) return;
  if ("value" in step) update({ hint: step.value });
  else status.textContent = `There is no hint, since the search ended ${step.undecided}.`;
}

/** Says whether it was one of the game's keys. */
function key(event: KeyboardEvent): boolean {
  const [cell, pressed] = [board.current, event.key];
  const cases = [pressed, pressed.toUpperCase(), pressed.toLowerCase()];
  const letter = cases.find((letter) => game?.challenge.army.includes(letter));
  if (isUndo(event) && !event.shiftKey) undo();
  else if (pressed === "?") attempt(hint());
  else if (!game || !cell || event.ctrlKey || event.metaKey || event.altKey) return false;
  else if (letter) toggle(cell, letter);
  else if (["x", "X", "-"].includes(pressed)) toggle(cell, CROSS);
  else if (["Delete", "Backspace"].includes(pressed)) {
    move(put(game.moves.position, cell.square, null));
  } else return false;
  return true;
}

export function startPlaying(): void {
  onKey("play", key);
  onClick("undo", undo);
  onClick("restart", () => move(EMPTY));
  onClick("hint", hint);
  onMoveElsewhere((id) => {
    const moves = id === game?.challenge.id ? loadGame(id) : null;
    const isNews = JSON.stringify(moves?.position) !== JSON.stringify(game?.moves.position);
    if (moves && isNews) update({ moves, hint: null });
  });
}
