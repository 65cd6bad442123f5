// Writes, shares and plays puzzles as a person would, on a desktop and on a phone.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { chesspuz, SCREENS, says, screenshot, square, visit, write, written } from "./site";

const { desktop } = SCREENS;
const ROOKS = "Two rooks\n\n. . .\n. . .\n\npieces: R R\n";

function counted(page: Page, count: string): Promise<void> {
  return says(page, "#fact-solutions", new RegExp(`^${count}$`));
}

function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

for (const [name, screen] of Object.entries(SCREENS)) {
  const press = (target: Locator) => ("hasTouch" in screen ? target.tap() : target.click());

  test(`${name}: write, mend, paint, reload and share`, async (t) => {
    const page = await visit(t, screen);
    await says(page, "#fact-grade", /easy|medium|hard|expert/);
    await screenshot(page, `${name}-first`);

    await write(page, `${ROOKS}cuont: 6\n`);
    await page.locator(".cm-lintRange-error", { hasText: "cuont" }).waitFor();
    await press(button(page, "Write `count`"));
    await counted(page, "6");
    await says(page, "figcaption", "A second solution");

    await press(button(page, "hole"));
    await press(square(page, "b2"));
    await says(page, "#findings", "expected 6 solutions, found 4");
    const painted = "Two rooks\n\n. x .\n. . .\n\npieces: R R\ncount: 6\n";
    assert.equal(await written(page), painted);
    await screenshot(page, `${name}-write`);

    await page.reload();
    await counted(page, "4");
    await press(button(page, "Share"));
    await says(page, "#notice", "link");
    const friend = await visit(t, screen, await page.locator("#link").inputValue());
    await counted(friend, "4");
    assert.equal(await written(friend), painted);
  });

  test(`${name}: play the levels of a site`, async (t) => {
    const page = await visit(t, screen, "/levels/");
    await says(page, "#score", "0 of 2 solved");
    await press(page.locator("#level-list a").first());
    await press(square(page, "c4"));
    await page.locator('[data-square="f4"].lit').waitFor();
    await screenshot(page, `${name}-light`);
    await press(square(page, "f4"));
    await says(page, "#status", "Solved");

    await press(page.locator("#next"));
    await says(page, "#task", "region");
    await press(square(page, "a5"));
    await press(square(page, "b4"));
    await says(page, "#status", "touch");
    await screenshot(page, `${name}-clash`);
    await press(page.locator("#undo"));
    await press(button(page, "cross out"));
    await press(square(page, "d4"));
    await press(button(page, "Hint"));
    await says(page, "#status", "The cross on d4 is a mistake");
    await press(page.locator("#undo"));
    await press(button(page, "Hint"));
    await button(page, "Play the hint").waitFor();
    await screenshot(page, `${name}-hint`);

    await page.goto(new URL("#levels", page.url()).href);
    await page.reload();
    await says(page, "#score", "1 of 2 solved");
    await screenshot(page, `${name}-levels`);
  });
}

test("hints alone solve the example of each kind", async (t) => {
  const page = await visit(t, desktop);
  await says(page, "#reading", /./);
  for (const example of (await page.locator("#examples option").allTextContents()).slice(1)) {
    await page.locator("#to-write").click();
    await page.locator("#examples").selectOption(example);
    await says(page, "figcaption", "A solution");
    await page.locator("#to-play").click();
    await page.locator("#play:not(.solved) #undo:disabled").waitFor();
    for (let steps = 0; !(await page.locator(".solved").isVisible()); steps++) {
      assert.ok(steps < 300, example);
      await button(page, "Hint").click();
      await button(page, "Play the hint").click();
      await button(page, "Hint").waitFor();
      await page.locator("#status", { hasNotText: /^This obeys the rules\.$/ }).waitFor();
    }
    await screenshot(page, `solved-${example.replace(/\W+/g, "-")}`);
  }
});

test("the keyboard alone plays, and the most is told from fewer", async (t) => {
  const page = await visit(t, desktop);
  await write(page, "size: 3x1\npieces: most kings\n");
  await says(page, "#fact-placed", "2");
  await page.locator("#to-play").press("Enter");
  await page.locator("#play").waitFor();
  await square(page, "a1").focus();
  for (const key of ["ArrowRight", "k"]) await page.keyboard.press(key);
  await says(page, "#status", "it has 1, and the most is 2 kings");
  for (const key of ["Control+z", "x", "Home", "Enter", "End", "k"]) await page.keyboard.press(key);
  await says(page, "#status", "Solved");
  assert.match((await square(page, "b1").getAttribute("aria-label")) ?? "", /crossed out/);
});

test("a drag paints each square that it crosses", async (t) => {
  const page = await visit(t, desktop);
  await write(page, "kind: regions\n\nA B B B\nB B B C\nD B B B\nD B B B\n");
  await button(page, "region D").click();
  await square(page, "b1").hover();
  await page.mouse.down();
  for (const name of ["c1", "d1"]) await square(page, name).hover();
  await page.mouse.up();
  await says(page, ".cm-line", "D D D D");
  await square(page, "a4").click();
  await says(page, "#notice", "a4 is the last square of its region");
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

  const buffer = Buffer.from("\uFEFFK,,\n,,R\n", "utf16le");
  await page.locator("#file").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await says(page, "#reading", "1 king and 1 rook");

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "rooks.board"));
    return transfer;
  }, ROOKS);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await says(page, "#reading", "2 rooks");
  const saved = async (id: string) => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.locator(id).click()]);
    return [file.suggestedFilename(), await readFile(await file.path(), "utf8")];
  };
  assert.deepEqual(await saved("#save-board"), ["two-rooks.board", ROOKS]);
  assert.match((await saved("#save-svg")).join(), /^two-rooks.svg,<svg/);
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

test("a puzzle's words stay text, and a damaged link gets a message", async (t) => {
  const page = await visit(t, desktop);
  const title = "<img src=x onerror=alert(1)> & <b>bold</b>";
  await write(page, `name: ${title}\nqueens: 4\n`);
  await counted(page, "2");
  await page.locator("#to-play").click();
  await says(page, "#title", title);
  await page.locator("#share").click();
  await says(page, "#notice", "link");
  const link = await page.locator("#link").inputValue();

  const friend = await visit(t, desktop, link);
  await says(friend, "#title", title);
  assert.equal(await friend.locator("#title *").count(), 0);
  const mistyped = link.slice(0, -20) + (link.at(-20) === "A" ? "B" : "A") + link.slice(-19);
  for (const damaged of [link.slice(0, -9), mistyped, `${link}%`]) {
    await says(await visit(t, desktop, damaged), "#notice", "This link is damaged");
  }
});
