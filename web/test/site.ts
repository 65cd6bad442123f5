// Serves web/dist on this machine, and opens it in Chromium, or with TEST_BROWSER=firefox in Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, delimiter, extname, join } from "node:path";
import { after, type TestContext } from "node:test";
import {
  type BrowserContextOptions,
  chromium,
  firefox,
  type Locator,
  type Page,
} from "playwright-core";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
};

export const SCREENS = {
  desktop: { viewport: { width: 1200, height: 860 } },
  phone: {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
  },
} satisfies Record<string, BrowserContextOptions>;

export const ROOKS = "Two rooks\n\n. . .\n. . .\n\npieces: R R\n";

export function chesspuz(...args: string[]): string {
  return execFileSync(process.env.CHESSPUZ ?? "chesspuz", args, { encoding: "utf8" });
}

let exported: string | undefined;

/** One Chess Light puzzle, and then many of regions, several of each size. */
function levels(): string {
  const paths = ["light/beginner-1.board", "regions"].map((path) => `../puzzles/${path}`);
  exported ??= chesspuz("export", ...paths, "--format", "jsonl", "--answers");
  return exported;
}

/** The same site stands at `/` alone, at `/levels/` with levels beside it, and at `/no-FILE/` without that file. */
const server = createServer(async ({ url = "/" }, response) => {
  if (url === "/levels/puzzles.jsonl") {
    response.end(levels());
    return;
  }
  const name = url.endsWith("/") ? "index.html" : basename(url);
  const file = url.startsWith(`/no-${name}/`) ? Promise.reject() : readFile(join("dist", name));
  const body = await file.catch(() => null);
  const type = TYPES[extname(name)] ?? "text/plain";
  response.writeHead(body ? 200 : 404, { "content-type": type }).end(body ?? "Not found");
});
await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
export const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const onPath = (...names: string[]) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

/** Firefox is driven through WebDriver BiDi, by which Playwright cannot touch, paste or set the theme. */
const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";
const downloadsPath = await mkdtemp(join(tmpdir(), "chesspuz-"));
const browser = IS_FIREFOX
  ? await firefox.launch({
      channel: "moz-firefox",
      downloadsPath,
      executablePath: onPath("firefox", "firefox-esr"),
    })
  : await chromium.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--disable-quic", "--disable-background-networking"],
    });

after(async () => {
  await browser.close();
  server.close();
  await rm(downloadsPath, { recursive: true, force: true });
});

/** The options of a test on that screen. */
export function on(screen: BrowserContextOptions): { skip: boolean } {
  return { skip: IS_FIREFOX && screen.hasTouch === true };
}

/** A new visitor. The test fails if a page throws, or asks another host for anything. */
export async function visit(test: TestContext, screen: BrowserContextOptions, address = "/") {
  const context = await browser.newContext(screen);
  const faults: string[] = [];
  context.on("weberror", (thrown) => faults.push(thrown.error().message));
  context.on("request", (request) => {
    if (![origin, "blob:", "data:", "file:"].some((own) => request.url().startsWith(own))) {
      faults.push(request.url());
    }
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(new URL(address, origin).href);
  return page;
}

/** Another tab of the same visitor. */
export async function secondTab(page: Page): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function counted(page: Page, count: string): Promise<void> {
  return says(page, "#fact-solutions", new RegExp(`^${count}$`));
}

/** Waits until the element has that text. */
export function says(page: Page, selector: string, hasText: string | RegExp): Promise<void> {
  return page.locator(selector, { hasText }).first().waitFor();
}

export async function write(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await (IS_FIREFOX ? page.keyboard.type(text) : page.keyboard.insertText(text));
}

export async function written(page: Page): Promise<string> {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** Waits until the editor has exactly that text. */
export async function shows(page: Page, text: string): Promise<void> {
  const isShown = (wanted: string) =>
    Array.from(document.querySelectorAll(".cm-line"), (line) => line.textContent).join("\n") ===
    wanted;
  await page.waitForFunction(isShown, text).catch(() => undefined);
  assert.equal(await written(page), text);
}

/** Writes `text`, and plays it. */
export async function playText(page: Page, text: string): Promise<void> {
  await page.locator("#to-write").click();
  await write(page, text);
  await page.locator("#to-play").click();
  await page.locator("#play").waitFor();
}

export async function openFiles(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  await page.locator("#write").waitFor();
  const chosen = Object.entries(files).map(([name, text]) => {
    return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  });
  await page.locator("#file").setInputFiles(chosen);
}

/** The name and the text of what the button downloads, and where that is. */
export async function saved(page: Page, id = "#save") {
  if (IS_FIREFOX) return savedByFirefox(page, id);
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(id).click()]);
  const path = await file.path();
  return { name: file.suggestedFilename(), text: await readFile(path, "utf8"), path };
}

/** Playwright hears nothing of its downloads, so this looks in the folder. */
async function savedByFirefox(page: Page, id: string) {
  for (const old of await readdir(downloadsPath)) await rm(join(downloadsPath, old));
  await page.locator(id).click();
  for (let tries = 0; tries < 300; tries++) {
    await page.waitForTimeout(100);
    const [name, unfinished] = await readdir(downloadsPath);
    if (!name || unfinished || name.endsWith(".part")) continue;
    const path = join(downloadsPath, name);
    const text = await readFile(path, "utf8");
    if (text) return { name, text, path };
  }
  throw new Error("Nothing was downloaded.");
}

export async function shared(page: Page): Promise<string> {
  await button(page, "Share").click();
  await page.locator("#sharing").waitFor();
  const link = await page.locator("#link").inputValue();
  await button(page, "Close").click();
  return link;
}

export async function centre(page: Page, name: string): Promise<{ x: number; y: number }> {
  const box = await square(page, name).boundingBox();
  assert.ok(box, name);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** So fast that the page hears only of the squares named. */
export async function drag(page: Page, first: string, ...others: string[]): Promise<void> {
  await square(page, first).hover();
  await page.mouse.down();
  for (const name of others) {
    const { x, y } = await centre(page, name);
    await page.mouse.move(x, y);
  }
  await page.mouse.up();
}

/** Real touches. Each finger goes from the first square of its pair to the second. */
export async function slide(page: Page, ...fingers: [string, string][]): Promise<void> {
  const STEPS = 4;
  const ends = ([from, to]: [string, string]) =>
    Promise.all([centre(page, from), centre(page, to)]);
  const paths = await Promise.all(fingers.map(ends));
  const at = (share: number) =>
    paths.map(([from, to], id) => {
      return { id, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    });
  const input = await page.context().newCDPSession(page);
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (let step = 1; step <= STEPS; step++) {
    await input.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: at(step / STEPS),
    });
  }
  // Fingers that lift while they move make a fling, and the next tap would only stop that.
  const timestamp = Date.now() / 1000 + 1;
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
}

/** A board of so many regions, which are its ranks. */
export function stripes(side: number): string {
  const row = (_: unknown, rank: number) => String.fromCharCode(65 + rank).repeat(side);
  return `kind: regions\n\n${Array.from({ length: side }, row).join("\n")}\n`;
}

export function square(page: Page, name: string): Locator {
  return page.locator(`section:not([hidden]) [data-square="${name}"]`);
}

/** One in each theme. It also fails if the page is wider than the screen. */
export async function screenshot(page: Page, name: string): Promise<void> {
  const take = (look: string) =>
    page.screenshot({ path: `screenshots/${name}-${look}.png`, fullPage: true });
  if (IS_FIREFOX) await take("firefox");
  for (const colorScheme of IS_FIREFOX ? [] : (["dark", "light"] as const)) {
    await page.emulateMedia({ colorScheme });
    await take(colorScheme);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= (page.viewportSize()?.width ?? 0), `${name} is ${width} wide`);
}
