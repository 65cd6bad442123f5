// Plays puzzles and levels as a person would.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import {
  button,
  drag,
  on,
  playText,
  SCREENS,
  says,
  screenshot,
  shared,
  slide,
  square,
  stripes,
  visit,
} from "./site";

const { desktop, phone } = SCREENS;

for (const [name, screen] of Object.entries(SCREENS)) {
  const press = (target: Locator) => ("hasTouch" in screen ? target.tap() : target.click());

  test(`${name}: play the levels of a site`, on(screen), async (t) => {
    const page = await visit(t, screen, "/levels/");
    await says(page, "#score", /^0 of \d+ solved/);
    await press(page.locator("#level-list a").first());
    await press(square(page, "c4"));
    await page.locator('#table [data-square="f4"].lit').waitFor();
    await says(page, "#key", "lit");
    await screenshot(page, `${name}-lit`);
    await press(square(page, "f4"));
    await says(page, "#status", "Solved");
    await screenshot(page, `${name}-solved`);

    await press(page.locator("#next"));
    await says(page, "#task", "region");
    const hintPlace = await page.locator("#hint").boundingBox();
    await press(square(page, "a5"));
    await press(square(page, "b4"));
    await says(page, "#rules .broken", "No two queens touch");
    await press(button(page, "Hint"));
    await page.locator('[data-square="a5"].because').waitFor();
    await says(page, "#status", "The queens on a5 and b4 touch");
    await screenshot(page, `${name}-clash`);
    await press(page.locator("#undo"));
    await press(button(page, "cross out"));
    await press(square(page, "d4"));
    await press(button(page, "Hint"));
    await says(page, "#status", "The cross on d4 is a mistake");
    await page.keyboard.press("Control+z");
    await page.keyboard.press("?");
    await button(page, "Play hint").waitFor();
    assert.deepEqual(await page.locator("#hint").boundingBox(), hintPlace);
    await screenshot(page, `${name}-hint`);
    await press(page.locator("#to-levels"));
    await says(page, "#level-list a.started", /5×5 · (easy|medium|hard|expert)/);
    await screenshot(page, `${name}-levels`);
  });
}

test("one solve is one tick, and the list keeps its place and its order", async (t) => {
  const page = await visit(t, { viewport: { width: 360, height: 300 } }, "/levels/");
  const lines = (await (await fetch(new URL("puzzles.jsonl", page.url()))).text()).trim();
  const levels = lines.split("\n").map((line) => JSON.parse(line));
  const at = levels.findLastIndex(({ width, solution }, index) =>
    levels.slice(0, index).some((other) => solution && other.width === width),
  );
  const link = page.locator(`#level-list [href="#level=${at + 1}"]`);
  await link.click();
  for (const name of levels[at].solution.split(", ")) await square(page, name).click();
  await says(page, "#status", "Solved");
  await page.evaluate(() => history.back());
  await says(page, "#score", `1 of ${levels.length} solved`);
  const top = (await link.boundingBox())?.y ?? -1;
  assert.ok(top >= 0 && top < 300 && (await page.evaluate(() => scrollY)) > 0);

  await page.locator("#order").selectOption("score");
  await page.reload();
  await says(page, "#level-list a.solved", levels[at].name);
  const byScore = levels.toSorted((one, other) => (one.score ?? 1e9) - (other.score ?? 1e9));
  const names = await page.locator("#level-list b").allTextContents();
  assert.deepEqual(
    names,
    byScore.map(({ name }) => name),
  );
});

test(
  "on a phone a swipe scrolls and a pinch zooms, and neither places a man",
  on(phone),
  async (t) => {
    const page = await visit(t, phone);
    await playText(page, stripes(8));
    await button(page, "cross out").tap();
    await slide(page, ["a1", "h1"]);
    await page.locator('[data-square="h1"].cross').waitFor();
    await button(page, "queen").tap();
    await page.locator("#table:not(.takes-drags)").waitFor();
    await slide(page, ["d2", "d7"]);
    await page.waitForFunction(() => scrollY > 0);
    await slide(page, ["c5", "a5"], ["e5", "h5"]);
    await page.waitForFunction(() => (visualViewport?.scale ?? 1) > 1);
    await page.reload();
    await says(page, "#status", "8 more to place");
    assert.equal(await page.locator("#table .cross").count(), 8);
  },
);

test("neighbouring regions differ in colour, and their names can be read", on(phone), async (t) => {
  const page = await visit(t, phone);
  // Each region of the lower half touches the first, and there are more regions than colours.
  const names = "BCDEFGHIJKLMNOPQRR";
  await playText(
    page,
    `kind: regions\n\n${`${"A".repeat(18)}\n`.repeat(9)}${`${names}\n`.repeat(9)}`,
  );
  const looks = await page.locator("#table .square:has(b)").evaluateAll((squares) =>
    squares.map((square) => ({
      colour: getComputedStyle(square).backgroundColor.match(/\d+/g)?.map(Number) ?? [],
      size: Number.parseFloat(getComputedStyle(square.children[0] ?? square).fontSize),
    })),
  );
  assert.equal(looks.length, 18);
  for (const [index, { colour, size }] of looks.entries()) {
    assert.ok(size >= 11);
    for (const other of index > 0 ? [looks[0], looks[index - 1]] : []) {
      const gaps = colour.map((level, part) => level - (other?.colour[part] ?? level));
      assert.ok(Math.hypot(...gaps) > 70, `${colour} beside ${other?.colour}`);
    }
  }
  await screenshot(page, "phone-large");
});

test("odd puzzles are set as what they are", async (t) => {
  const page = await visit(t, desktop);
  await playText(page, "queens: 3\n");
  await page.locator("#impossible").waitFor();
  await playText(page, "kind: nonattacking\n\nQ . .\n. . .\n\npieces: 0 queens\n");
  await says(page, "#status", "nothing to place");
  await playText(page, "size: 3\npieces: K\n");
  await drag(page, "a1");
  await drag(page, "c3");
  await says(page, "#tray", "1 extra");
  await playText(page, `question: Where do they shine?\nstars: 2\n${stripes(8)}`);
  await says(page, "#task", "Where do they shine?");
  await says(page, "#rules", "Each region holds exactly 2 stars");
  await button(page, "star").click();
  await drag(page, "a1");
  await button(page, "cross out").click();
  await drag(page, "a8", "h8");
  await page.locator('[data-square="h8"].cross').waitFor();
  assert.equal(await page.locator("#table .cross").count(), 8);
  await screenshot(page, "desktop-stars");
});

test("a custom puzzle has both colours and numbers, and names the rule that a move breaks", async (t) => {
  const page = await visit(t, desktop);
  const keys = "kind: custom\nsize: 3\npieces: 1 white king, 1 black rook\n";
  await playText(page, `. . .\n. . .\n. 2 .\n\n${keys}rule: no man attacks an enemy\n`);
  await says(page, "#rules .unmet", "Each numbered square is attacked by that many men");
  await square(page, "a1").click();
  await page.locator('[aria-label="black rook"][aria-pressed="true"]').waitFor();
  await square(page, "a3").click();
  await says(page, "#status", "The black rook on a3 attacks the white king on a1");
  await says(page, "#rules .broken", "No man attacks an enemy");
  await screenshot(page, "desktop-custom-play");
  await square(page, "a3").click();
  await square(page, "b3").click();
  await says(page, "#status", "Solved");
});

test("hints alone solve the example of each kind", async (t) => {
  const page = await visit(t, desktop);
  await says(page, "#reading", /./);
  for (const example of (await page.locator("#examples option").allTextContents()).slice(1)) {
    await page.locator("#to-write").click();
    await page.locator("#examples").selectOption(example);
    await page.locator("#to-play").click();
    await page.locator("#play:not(.solved) #undo:disabled").waitFor();
    for (let steps = 0; !(await page.locator("#play.solved").isVisible()); steps++) {
      assert.ok(steps < 300, example);
      await page.keyboard.press("?");
      await says(page, "#hint", "Play hint");
      await page.keyboard.press("?");
      await says(page, "#hint", /^Hint$/);
      await page.locator("#status", { hasNotText: /^This obeys the rules\.$/ }).waitFor();
    }
  }
});

test("the keyboard alone plays, and the most is told from fewer but not given away", async (t) => {
  const page = await visit(t, desktop);
  await playText(page, "size: 3x1\npieces: most kings\nplaced: 2\n");
  await square(page, "a1").focus();
  for (const key of ["ArrowRight", "k"]) await page.keyboard.press(key);
  await says(page, "#status", "This obeys the rules, but more can stand.");
  assert.doesNotMatch(await page.locator("#task, #comment").allInnerTexts().then(String), /2/);
  for (const key of ["Control+z", "x", "Home", "Enter", "End", "k"]) await page.keyboard.press(key);
  await says(page, "#status", "Solved");
  assert.match((await square(page, "b1").getAttribute("aria-label")) ?? "", /crossed out/);
});

test("a puzzle's words stay text, and a damaged link gets a message", async (t) => {
  const page = await visit(t, desktop);
  const title = "<img src=x onerror=alert(1)> & <b>bold</b>";
  await playText(page, `name: ${title}\nqueens: 4\n`);
  const link = await shared(page);
  const friend = await visit(t, desktop, link);
  await says(friend, "#title", title);
  assert.equal(await friend.locator("#title *").count(), 0);
  const mistyped = link.slice(0, -20) + (link.at(-20) === "A" ? "B" : "A") + link.slice(-19);
  for (const damaged of [link.slice(0, -9), mistyped, `${link}%`]) {
    await friend.goto(link);
    await friend.locator("#play").waitFor();
    await friend.goto(damaged);
    await says(friend, "#notice", "This link is damaged");
  }
});
