// Chooses what is on the screen from the address: `#write`, `#play`, `#levels`, `#level=3`, or a link.

import { attempt, byId, messageOf, notify, onClick, report } from "./dom";
import { startDraftList } from "./draft-list";
import { written } from "./drafts";
import { startFiles } from "./files";
import {
  identifyLevels,
  type Level,
  levelAfter,
  loadLevels,
  notePlayed,
  showLevels,
  startLevels,
} from "./levels";
import { quick } from "./library";
import { decode, encode, type Mode } from "./link";
import { startNewPuzzle } from "./new-puzzle";
import { play, startPlaying, stopPlaying } from "./play";
import type { Source } from "./protocol";
import { ofTab } from "./storage";
import { open, refresh, rest, resume, startWriting } from "./write";

const SCREENS = ["write", "play", "levels"] as const;

const playTab = byId("to-play", HTMLAnchorElement);
let shared: () => [Mode, Source] = () => ["write", written()];
let played: Level | undefined;

function show(screen: (typeof SCREENS)[number]): void {
  for (const other of SCREENS) {
    byId(other, HTMLElement).hidden = other !== screen;
    byId(`to-${other}`, HTMLElement).ariaCurrent = other === screen ? "page" : null;
  }
  byId("share", HTMLButtonElement).disabled = screen === "levels";
  const level = screen === "levels" ? levelAfter() : undefined;
  playTab.href = ofTab.recall("playing") ?? level?.address ?? "#play";
  window.scrollTo(0, 0);
}

/** The Play tab leads back to the last game, until the author has something newer to try. */
function leadPlayToDraft(): void {
  ofTab.forget("playing");
  playTab.href = "#play";
}

function showWriting(): void {
  // The address no longer holds the text, so that a reload brings back the edits.
  history.replaceState(null, "", "#write");
  shared = () => ["write", written()];
  show("write");
  refresh();
}

async function showPlaying(source: Source, level?: Level): Promise<void> {
  const address = location.hash;
  const challenge = await quick.ask("challenge", source);
  if (address === location.hash) await play(source, challenge);
  if (address !== location.hash) return;
  shared = () => ["play", source];
  ofTab.remember("playing", address);
  played = level;
  offerNextLevel();
  if (level) notePlayed(level);
  show("play");
}

function offerNextLevel(): void {
  const next = byId("next", HTMLAnchorElement);
  const following = played && levelAfter(played);
  next.hidden = !played;
  next.href = following?.address ?? "#levels";
  next.textContent = following ? `Next level: ${following.name}` : "Back to the levels";
}

function showList(): void {
  show("levels");
  showLevels();
}

async function route(levels: Level[]): Promise<void> {
  const [, place, code] = location.hash.match(/^#([a-z]*)(?:=(.*))?$/) ?? [];
  notify("");
  rest();
  stopPlaying();
  try {
    if (place === "play") {
      await showPlaying(code === undefined ? written() : await decode(code));
    } else if (place === "level") {
      const level = levels[Number(code) - 1];
      if (!level) throw new Error("This site has no such level.");
      await showPlaying(level.source, level);
    } else if (place !== "write" && levels.length > 0) {
      showList();
    } else {
      if (code !== undefined) open(await decode(code));
      showWriting();
    }
  } catch (error) {
    if (place === "level" && levels.length > 0) {
      history.replaceState(null, "", "#levels");
      showList();
    } else showWriting();
    report(error);
  }
}

/** The link is in a dialog, so it never stands beside a text that has changed since. */
async function share(): Promise<void> {
  const [link, advice] = [byId("link", HTMLInputElement), byId("link-advice", HTMLElement)];
  link.value = new URL(await encode(...shared()), location.href).href;
  advice.textContent = "Copy this link.";
  byId("sharing", HTMLDialogElement).showModal();
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    advice.textContent = "The link is copied.";
  } catch {
    // The advice to copy it by hand stands.
  }
}

async function start(): Promise<void> {
  const starting = byId("starting", HTMLElement);
  starting.textContent = "Loading chesspuz…";
  history.scrollRestoration = "manual";
  startWriting(leadPlayToDraft);
  startDraftList(resume);
  startFiles();
  startNewPuzzle();
  startPlaying();
  startLevels();
  onClick("share", share);
  onClick("dismiss", () => notify(""));
  try {
    await quick.start();
  } catch (error) {
    starting.textContent = messageOf(error);
    starting.className = "failed";
    // The drafts can still be read and downloaded.
    show("write");
    return;
  }
  const levels = await loadLevels().catch((error: unknown) => {
    report(error);
    return [];
  });
  starting.hidden = true;
  byId("to-levels", HTMLElement).hidden = levels.length === 0;
  window.addEventListener("hashchange", () => attempt(route(levels)));
  await route(levels);
  await identifyLevels();
  offerNextLevel();
}

attempt(start());
