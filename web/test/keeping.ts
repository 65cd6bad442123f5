// Nothing is lost: drafts, files, links, games and ticks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import {
  button,
  counted,
  on,
  openFiles,
  playText,
  ROOKS,
  SCREENS,
  saved,
  says,
  screenshot,
  secondTab,
  shared,
  shows,
  square,
  visit,
  write,
} from "./site";

const { desktop, phone } = SCREENS;

async function resume(page: Page, hasText: string): Promise<void> {
  await button(page, "Drafts…").click();
  await page.locator(".draft", { hasText }).click();
}

test("a draft outlives a link, an example, a paste and a reload", async (t) => {
  const page = await visit(t, desktop);
  await write(page, "Shared\n\nqueens: 4\n");
  const link = await shared(page);
  await write(page, ROOKS);
  await page.keyboard.type("count: 6");
  await counted(page, "6");
  assert.notEqual(await shared(page), link);

  await page.goto(link);
  await counted(page, "2");
  await page.locator("#examples").selectOption("A torus");
  await counted(page, "10");
  await page.reload();
  await counted(page, "10");
  await resume(page, "Two rooks");
  await shows(page, `${ROOKS}count: 6`);

  await page.reload();
  await button(page, "Undo").click();
  await page.locator(".cm-line", { hasText: "count: 6" }).waitFor({ state: "detached" });
  for (let steps = 0; !(await page.locator("#notice").isVisible()); steps++) {
    assert.ok(steps < ROOKS.length);
    await button(page, "Undo").click();
  }
  await counted(page, "10");
  await page.locator(".cm-content").press("ControlOrMeta+a");
  await page.keyboard.type("queens: 6");
  await counted(page, "4");
  await button(page, "Drafts…").click();
  await screenshot(page, "desktop-drafts");
  page.once("dialog", (question) => question.accept());
  await page.locator("#draft-list li", { hasText: "Shared" }).getByText("Delete").click();
  await page.locator(".draft", { hasText: "Shared" }).waitFor({ state: "detached" });
  await says(page, ".draft", "Five queens on a torus");
});

test("two tabs keep both their drafts, and share a game", async (t) => {
  const page = await visit(t, desktop);
  await write(page, ROOKS);
  await counted(page, "6");
  const tab = await secondTab(page);
  await button(tab, "hole").click();
  await square(tab, "a1").click();
  await counted(tab, "4");
  await page.reload();
  await shows(page, ROOKS);
  await resume(tab, "open now");
  await button(tab, "Drafts…").click();
  assert.equal(await tab.locator(".draft", { hasText: "Two rooks" }).count(), 2);
  await tab.locator(".draft", { hasText: "Two rooks", hasNotText: "x . ." }).click();

  for (const one of [page, tab]) await one.locator("#to-play").click();
  await square(page, "a1").click();
  await says(tab, "#status", "1 more to place");
  await square(tab, "b2").click();
  await says(page, "#status", "Solved");
});

test("a full store loses no draft while the tab is open, and says so", async (t) => {
  const page = await visit(t, desktop);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await write(page, ROOKS);
  await says(page, "#notice", "cannot keep this draft");
  await write(page, "queens: 4\n");
  await resume(page, "Two rooks");
  await shows(page, ROOKS);
});

test("the draft and the links of release 0.1 open, and its ticks go", async (t) => {
  const page = await visit(t, desktop, "/levels/none.txt");
  await page.evaluate(() => {
    localStorage.setItem("chesspuz:/levels/:text", "K,,\n,,R\n");
    localStorage.setItem("chesspuz:/levels/:file", "old.csv");
    localStorage.setItem("chesspuz:/levels/:solved:abc", "yes");
  });
  await page.goto(new URL("/levels/#write", page.url()).href);
  await says(page, "#reading", "1 king and 1 rook");
  assert.doesNotMatch(await page.evaluate(() => Object.keys(localStorage).join()), /solved/);
  const manifest = "[[puzzle]]\nqueens = 4\n[[puzzle]]\nqueens = 5\n";
  const code = gzipSync(JSON.stringify([manifest, "a.toml", 1])).toString("base64url");
  await page.goto(new URL(`#write=${code}`, page.url()).href);
  await counted(page, "10");
  await resume(page, "K,,");
  assert.equal((await saved(page)).name, "old.csv");
});

test("a CRLF file is painted and downloaded whole, with errors too", async (t) => {
  const page = await visit(t, desktop);
  await write(page, ROOKS);
  const lines = ["// Mine.", "", "+---+", "|   |", "|   |", "+---+", "pieces: K", "// End.", ""];
  await openFiles(page, { "king.board": lines.join("\r\n") });
  await says(page, "#reading", "1 king");
  await button(page, "wall").click();
  await square(page, "c1").click();
  await counted(page, "5");
  assert.equal((await saved(page)).text, lines.with(4, "|  @|").join("\r\n"));

  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.keyboard.type("cuont: 1");
  await says(page, "#findings", "unknown key");
  assert.match((await saved(page)).text, /End\.\r\ncuont: 1$/);
});

test("Undo after Open brings back the text and its type", async (t) => {
  const page = await visit(t, desktop);
  await write(page, ROOKS);
  await openFiles(page, { "queens.toml": "queens = 4\n" });
  await counted(page, "2");
  await button(page, "Undo").click();
  await counted(page, "6");
  const { name, text } = await saved(page);
  assert.deepEqual([name, text], ["two-rooks.board", ROOKS]);
});

test("a game goes on after a reload, the list and the Play tab", on(phone), async (t) => {
  const page = await visit(t, phone, "/levels/#level=2");
  await square(page, "a5").tap();
  const goesOn = () => says(page, "#status", "4 more to place");
  await goesOn();
  await page.reload();
  await goesOn();
  await page.locator("#to-play").tap();
  await goesOn();
  await page.locator("#to-levels").tap();
  await says(page, '[href="#level=2"] .progress', "started");
  await page.locator("#to-play").tap();
  await page.locator("#undo").tap();
  await says(page, "#status", "5 more to place");

  await playText(page, ROOKS);
  await square(page, "a1").tap();
  await page.locator("#to-write").tap();
  await page.locator("#to-play").tap();
  await says(page, "#status", "1 more to place");
});
