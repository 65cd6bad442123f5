// Makes and mends puzzles as an author would.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import {
  button,
  centre,
  chesspuz,
  counted,
  drag,
  on,
  openFiles,
  ROOKS,
  SCREENS,
  saved,
  says,
  screenshot,
  shared,
  shows,
  slide,
  square,
  visit,
  write,
  written,
} from "./site";

const { desktop, phone } = SCREENS;

async function startNew(
  page: Page,
  kind: string,
  side: number,
  how = "Blank board",
): Promise<void> {
  await button(page, "New…").click();
  await page.locator("#new-kind").selectOption(kind);
  await page.locator("#new-side").selectOption(`${side}`);
  await button(page, how).click();
  await page.locator("#new").waitFor({ state: "hidden" });
  await page.locator("#verdict", { hasNotText: "…" }).waitFor();
}

/** Chooses in the list with that label, and waits for the text to say so. */
async function pick(page: Page, label: string, choice: string, line: string): Promise<void> {
  await page.getByRole("combobox", { name: label, exact: true }).selectOption(choice);
  await says(page, ".cm-line", line);
  await page.locator("#verdict", { hasNotText: "…" }).waitFor();
}

async function paint(page: Page, brush: string, ...strokes: string[]): Promise<void> {
  await button(page, brush).click();
  for (const [first = "", ...others] of strokes.map((stroke) => stroke.split(" "))) {
    await drag(page, first, ...others);
  }
}

async function downloadsUnique(page: Page): Promise<void> {
  await says(page, "#verdict", "✓ Unique");
  assert.match(chesspuz("check", "--require-unique", (await saved(page)).path), /1 passed/);
}

function colours(page: Page): Promise<string[]> {
  const samples = page.locator("#brushes .mark-region");
  return samples.evaluateAll((all) => all.map((one) => getComputedStyle(one).backgroundColor));
}

for (const [name, screen] of Object.entries(SCREENS)) {
  const press = (target: Locator) => ("hasTouch" in screen ? target.tap() : target.click());

  test(`${name}: write, mend, paint and share`, on(screen), async (t) => {
    const page = await visit(t, screen);
    await says(page, "#fact-grade", /easy|medium|hard|expert/);
    await screenshot(page, `${name}-first`);

    await write(page, `${ROOKS}cuont: 6\n`);
    await page.locator(".cm-lintRange-error", { hasText: "cuont" }).waitFor();
    await press(button(page, "Write `count`"));
    await counted(page, "6");
    await press(button(page, "hole"));
    await press(square(page, "b2"));
    await says(page, "#findings", "expected 6 solutions, found 4");
    await says(page, "#verdict", "Not unique: a second solution differs on");
    await screenshot(page, `${name}-write`);
    await press(button(page, "Write count 4 in place of 6"));
    const painted = "Two rooks\n\n. x .\n. . .\n\npieces: R R\ncount: 4\n";
    await shows(page, painted);
    await shows(await visit(t, screen, await shared(page)), painted);
  });
}

test("the mouse alone makes a regions puzzle from a blank board", async (t) => {
  const page = await visit(t, desktop);
  await startNew(page, "regions", 4);
  await says(page, "#verdict", "needs 4 regions, and this one has 1");
  const [before, place] = [await colours(page), await centre(page, "a1")];
  await paint(page, "region D", "a1 d1");
  await paint(page, "region C", "a2 d2");
  await paint(page, "region B", "a4 d4");
  await says(page, "#verdict", "a second solution differs on a2, a3, b1, b4, c1, c4, d2, d3");
  assert.equal(await page.locator("#canvas .differs").count(), 8);
  await screenshot(page, "desktop-regions");
  await paint(page, "region A", "a4 b4");
  await downloadsUnique(page);
  assert.deepEqual([await colours(page), await centre(page, "a1")], [before, place]);
  assert.equal(new Set(before).size, 4);

  await page.keyboard.press("Control+z");
  await says(page, ".cm-line", "B B B B");
  await pick(page, "Width", "5", "size: 5x5");
  await pick(page, "Stars", "2", "stars: 2");
  await says(page, ".cm-line", "D D D D D");
});

test("the mouse alone sets the kind, the size, the surface and the pieces", async (t) => {
  const page = await visit(t, desktop);
  await startNew(page, "light", 3);
  await pick(page, "Man 1", "queens", "pieces: 1 queen, 1 rook");
  await button(page, "Remove piece 2").click();
  await says(page, ".cm-line", /^pieces: 1 queen$/);
  await pick(page, "Number 1", "2", "pieces: 2 queens");
  await paint(page, "target", "a1", "c3");
  await downloadsUnique(page);

  await page.locator("#kind").selectOption("dominating");
  await says(page, "#reading", "occupied or attacked");
  await paint(page, "empty", "a1 c3");
  await pick(page, "Number 1", "fewest", "pieces: fewest queens");
  await downloadsUnique(page);
  await pick(page, "Height", "4", "size: 3x4");
  await page.locator("[name=surface]").selectOption("torus");
  await page.locator("#canvas.wraps-ranks").waitFor();
  await page.getByLabel("No man attacks another").check();
  await button(page, "Add a piece").click();
  await says(page, "#reading", "1 king and as few queens as possible so that no man attacks");
});

test("the mouse alone makes a custom puzzle, with colours, a number and rules", async (t) => {
  const page = await visit(t, desktop);
  await startNew(page, "custom", 3);
  await pick(page, "Colour 2", "black", "pieces: 1 king, 1 black rook");
  await page.getByText("Make a rule").click();
  const addRule = async (sentence: string, choices: Record<string, string>) => {
    for (const [id, choice] of Object.entries(choices)) {
      await page.locator(`#${id}`).selectOption(choice);
    }
    await button(page, "Add this rule").click();
    await says(page, "#stated li", sentence);
  };
  await addRule("no man attacks an enemy", { "subject-amount": "no", "object-noun": "enemy" });
  await addRule("a1 holds a king", {
    "subject-amount": "the square",
    verb: "holds",
    "object-noun": "king",
  });
  await counted(page, "3");
  await paint(page, "attacked by 2", "b1");
  await downloadsUnique(page);
  await screenshot(page, "desktop-custom");
  await button(page, "Remove rule 2").click();
  await says(page, "#verdict", "Not unique");
});

test("a generated puzzle is unique, and its stale keys are mended by a click", async (t) => {
  const page = await visit(t, desktop);
  await startNew(page, "regions", 5, "Generate");
  await downloadsUnique(page);
  await paint(page, "region A", "a1 e1");
  await paint(page, "region B", "a2 e2");
  await paint(page, "region C", "a3 e3");
  await paint(page, "region D", "a4 e4");
  await paint(page, "region E", "a5 e5");
  await counted(page, "14");
  await button(page, "Remove `source`").click();
  await button(page, "Remove this `unique`").click();
  await button(page, "Keep `difficulty`").click();
  assert.doesNotMatch(await written(page), /source|unique/);

  await write(page, `${ROOKS}solution: a1, b2\n`);
  await counted(page, "6");
  await paint(page, "hole", "a1");
  await button(page, "Write a true solution").click();
  await says(page, ".cm-line", /^solution: R\w\d R\w\d$/);
  await counted(page, "4");
});

test("painting keeps the problem and the comments of a board that is not drawn", async (t) => {
  const page = await visit(t, desktop);
  await write(page, "// A classic.\nqueens: 4\n// The end.\n");
  await counted(page, "2");
  await paint(page, "fixed queen", "b1");
  await counted(page, "1");
  await shows(
    page,
    "// A classic.\n\n. . . .\n. . . .\n. . . .\n. Q . .\n\nqueens: 4\n// The end.\n",
  );
});

test(
  "on a phone a finger paints, a pinch does not, and errors leave the board in place",
  on(phone),
  async (t) => {
    const page = await visit(t, phone);
    await startNew(page, "regions", 4);
    const place = await centre(page, "a1");
    await button(page, "region B").tap();
    await slide(page, ["a1", "d1"]);
    await says(page, "#verdict", "this one has 2");
    assert.deepEqual(await centre(page, "a1"), place);
    await screenshot(page, "phone-regions");
    await button(page, "region C").tap();
    await square(page, "a4").tap();
    await slide(page, ["a3", "b3"], ["d3", "c3"]);
    await square(page, "a2").tap();
    await says(page, ".cm-content", "C A A AA A A AC A A AB B B B");
  },
);

test("each puzzle of a manifest is reached, and a doubt has a button for each reading", async (t) => {
  const page = await visit(t, desktop);
  const tables = ["queens = 4", "queens = 'many'", "file = 'in/rooks.board'", "queens = 5"];
  const manifest = tables.map((table) => `[[puzzle]]\n${table}\n`).join("");
  await openFiles(page, { "rooks.board": ROOKS, "all.toml": manifest });
  await counted(page, "2");
  await page.locator("#puzzle").selectOption({ index: 1 });
  await says(page, "#verdict", "Not a puzzle yet");
  await page.locator("#puzzle").selectOption({ index: 2 });
  await counted(page, "6");
  await page.locator("#puzzle").selectOption({ index: 3 });
  await page.reload();
  await counted(page, "10");
  await button(page, "Edit a copy as a board file").click();
  await pick(page, "Width", "6", "size: 6x5");

  await write(page, "size: 3\npieces: fewest queens\n");
  await says(page, "#findings button", "kind: nonattacking");
  await page.locator("#findings button", { hasText: "kind: dominating" }).click();
  await counted(page, "1");
});

test("a site's own level files open, and are painted in place", async (t) => {
  const page = await visit(t, desktop);
  const rows = ["AABB", "ACBB", "DCCC", "DDDC"].map((row) => [...row]);
  const source = `export default {\n  regions: ${JSON.stringify(rows)},\n};\n`;
  await openFiles(page, { "level.ts": source });
  await says(page, "#reading", "region");
  await paint(page, "region C", "c1");
  await shows(page, source.replace('"D","D","D"', '"D","D","C"'));

  await openFiles(page, { "level.csv": rows.join("\n") });
  await says(page, "#notice", "read as regions");
  await openFiles(page, { "level.json": JSON.stringify({ grid: rows, stars: 2 }) });
  await page.locator("#findings button", { hasText: 'stars = "stars"' }).click();
  await says(page, "#reading", "8 stars");

  const pack = `const all = [{ map: "551W4hJGijI" }, { map: ${JSON.stringify(rows)} }];`;
  const settings = '[fields]\nboard = "map"\n[defaults]\nkind = "regions"\n';
  await openFiles(page, { "chesspuz.toml": settings, "pack.js": pack });
  await counted(page, "4");
  await counted(await visit(t, desktop, await shared(page)), "4");
});

test("other people's forms are pasted, opened, dropped and saved", async (t) => {
  const page = await visit(t, desktop);
  await write(page, chesspuz("show", "--queens", "6", "--format", "json"));
  await counted(page, "4");
  await write(
    page,
    'export const level = {\n  board: [\n    [".", "Q", "."],\n    [".", ".", "."],\n  ],\n};\n',
  );
  await counted(page, "6");
  await openFiles(page, { "a.csv": Buffer.from("\uFEFFK,,\n,,R\n", "utf16le") });
  await says(page, "#reading", "1 king and 1 rook");

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "rooks.board"));
    return transfer;
  }, ROOKS);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await says(page, "#reading", "2 rooks");
  const { name, text } = await saved(page, "#save-svg");
  assert.deepEqual([name, text.slice(0, 4)], ["two-rooks.svg", "<svg"]);
});

test("an edit cancels a long search, and a limit ends one", async (t) => {
  const page = await visit(t, desktop);
  await write(page, "queens: 24\n");
  await says(page, "#fact-grade", "not graded");
  await write(page, "queens: 8\n");
  await counted(page, "92");
  await write(page, "queens: 24\n");
  await says(page, "#fact-solutions", "undecided");
});
