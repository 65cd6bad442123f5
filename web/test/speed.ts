// Measures the page: `npm run bench`, with the native release build on the path.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { chesspuz, playText, SCREENS, says, square, stripes, visit, write } from "./site";

const RUNS = 5;

function median(times: number[]): number {
  return times.sort((a, b) => a - b)[times.length >> 1] ?? Number.NaN;
}

function summary(times: number[]): string {
  return `median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;
}

/** From the `event` that `act` causes, to the first frame that has `selector`. */
async function delay(page: Page, event: string, act: () => Promise<void>, selector: string) {
  const timer = await page.evaluateHandle(
    ({ event, selector }) => ({
      elapsed: new Promise<number>((resolve) => {
        const look = (start: number) =>
          document.querySelector(selector)
            ? resolve(performance.now() - start)
            : requestAnimationFrame(() => look(start));
        addEventListener(event, ({ timeStamp }) => look(timeStamp), { once: true, capture: true });
      }),
    }),
    { event, selector },
  );
  await act();
  return timer.evaluate(({ elapsed }) => elapsed);
}

test("from a keystroke to its diagnostic, on 8x8", async (t) => {
  const page = await visit(t, SCREENS.desktop);
  await write(page, `${". . . . . . . .\n".repeat(8)}\npieces: K Q R`);
  await says(page, "#verdict", "Not unique");
  const times = [];
  for (let run = 0; run < 4 * RUNS; run++) {
    const press = () => page.keyboard.press("!");
    times.push(await delay(page, "keydown", press, ".cm-lintRange-error"));
    await page.keyboard.press("Backspace");
    await says(page, "#verdict", "Not unique");
  }
  t.diagnostic(summary(times));
});

test("from a click to its man, on 18x18", async (t) => {
  const page = await visit(t, SCREENS.desktop);
  await playText(page, stripes(18));
  const times = [];
  for (let rank = 1; rank <= 18; rank++) {
    const name = String.fromCharCode(97 + ((5 * rank) % 18)) + rank;
    const click = () => square(page, name).click();
    times.push(await delay(page, "pointerdown", click, `#table [data-square="${name}"] img`));
  }
  t.diagnostic(summary(times));
});

for (const [kind, size, pieces] of [
  ["nonattacking", "16", "16Q"],
  ["nonattacking", "8", "KKQQRBBNN"],
  ["nonattacking", "10", "5K 5N"],
  ["light", "8", "KQRRBBNN"],
] as const) {
  test(`count ${kind} ${size} ${pieces}`, async (t) => {
    const page = await visit(t, SCREENS.desktop);
    await says(page, "#fact-grade", /easy|medium|hard|expert/);
    const text = `kind: ${kind}\nsize: ${size}\npieces: ${pieces}\n`;
    process.env.CHESSPUZ_SIMD = "portable";
    const [native, browser]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      const started = performance.now();
      const count = chesspuz("count", "-j1", "--kind", kind, "--size", size, "--pieces", pieces);
      native.push(performance.now() - started);
      const [reply, elapsed] = await page.evaluate(async (text) => {
        const bytes = await (await fetch("chesspuz.wasm")).arrayBuffer();
        const worker = new Worker("worker.js");
        const answer = () => new Promise<MessageEvent>((resolve) => (worker.onmessage = resolve));
        worker.postMessage(await WebAssembly.compile(bytes));
        await answer();
        const started = performance.now();
        worker.postMessage(JSON.stringify({ call: "count", text }));
        const { data } = await answer();
        worker.terminate();
        return [data, performance.now() - started];
      }, text);
      assert.equal(JSON.parse(reply).ok.value, count.trim());
      browser.push(elapsed);
    }
    const [own, other] = [median(browser), median(native)];
    t.diagnostic(
      `${own.toFixed(0)} ms, ${(own / other).toFixed(1)}x the native ${other.toFixed(0)} ms`,
    );
  });
}
