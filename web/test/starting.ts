// The page says why it cannot start, and waits for a slow line.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { origin, SCREENS, saved, says, visit } from "./site";

test("a missing file is named, and so is the want of a server", async (t) => {
  const page = await visit(t, SCREENS.desktop, "/no-main.js/");
  await says(page, "#starting", "main.js is missing");
  for (const file of ["worker.js", "chesspuz.wasm"]) {
    await page.goto(`${origin}/no-${file}/`);
    await says(page, "#starting", `${file} could not be loaded`);
  }
  assert.match((await saved(page)).text, /#/);
  await page.goto(pathToFileURL("dist/index.html").href);
  await says(page, "#starting", "does not run this page from a file");
});

test("a slow download is not taken for a long search", async (t) => {
  const page = await visit(t, SCREENS.desktop, "/none.txt");
  await page.clock.install();
  const asked = new Promise<() => Promise<void>>((resolve) => {
    page.route("**/chesspuz.wasm", (route) => resolve(() => route.continue()));
  });
  await page.goto(origin);
  const release = await asked;
  await page.clock.fastForward("05:00");
  await says(page, "#starting", "Loading chesspuz");
  await release();
  await says(page, "#verdict", "Unique");
});
