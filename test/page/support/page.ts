/** A browser for each process of the test runner, and empty storage for each test. Any console error or outside request fails it. */

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { movesCodec, pointsCodec } from "../../../shared/src/index.ts";
import { skipIfMissing } from "../../support/missing.ts";
import { clickAt, FROM_DISK } from "./board.ts";
import { launchChromium } from "./chromium.ts";

export { TEN as OLYMPIAD_EXAMPLE } from "../../support/sample-games.ts";
export * from "./board.ts";

export const MARKUP = `<img src=x onerror="document.title='hacked'"><b id=injected>`;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

/** It ends with the process, whose pipe it reads. */
let launching = null;

/** A new window costs as much as half a test, so those that showed the page from disk are used again, by their options. */
const idlePages = new Map();

async function newPage(options) {
  launching ??= launchChromium({ brief: true });
  const browser = await skipIfMissing(launching);
  const context = await browser.newContext({
    viewport: { width: 1280, height: 900 },
    locale: "en-US",
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(60_000);
  return context.newPage();
}

async function wipe(page) {
  for (const other of page.context().pages()) if (other !== page) await other.close();
  await page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
    Storage.prototype.setItem = () => {};
  });
  await page.goto("about:blank");
  await page.mouse.move(0, 0);
}

/** `tolerate` matches the console errors that the test provokes, such as the browser's own note of a 401. */
export async function openPage(url = FROM_DISK, { tolerate = undefined, ...options } = {}) {
  const key = url.startsWith(FROM_DISK) && JSON.stringify(options);
  const idle = idlePages.get(key);
  idlePages.delete(key);
  const page = idle ?? (await newPage(options));
  const context = page.context();
  const faults = [];
  const listeners = Object.entries({
    weberror: (failure) => faults.push(failure.error().stack),
    console: (message) => {
      if (message.type() === "error" && !tolerate?.test(message.text())) faults.push(message.text());
    },
    request: (request) => {
      const { protocol, origin } = new URL(request.url());
      if (protocol.startsWith("http") && origin !== new URL(url).origin) faults.push(`asked for ${request.url()}`);
    },
  });
  for (const [event, listener] of listeners) context.on(event, listener);
  onTestFinished(async ({ task }) => {
    if (key && task.result.state === "pass") {
      await wipe(page);
      for (const [event, listener] of listeners) context.off(event, listener);
      idlePages.set(key, page);
    } else await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Serves the page as a plain file host does, from a folder, and returns its address. */
export async function hostFiles() {
  const { default: express } = await import("express");
  const files = express.static(fileURLToPath(new URL(".", FROM_DISK)));
  const server = express().use("/games/krechy", files).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}/games/krechy/`;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const goTo = (page, view) => page.getByRole("link", { name: new RegExp(`^${view}`) }).click();
export const advice = (page) => expect.poll(() => page.locator(".advice p").innerText());
export const textOf = (page, selector) => expect.poll(() => page.locator(selector).first().innerText());
export const countOf = (page, selector) => expect.poll(() => page.locator(selector).count());

export async function readFigure(page, name) {
  return Number((await page.locator(`[data-figure=${name}]`).innerText()).replaceAll(",", ""));
}

export const figure = (page, name) => expect.poll(() => readFigure(page, name));

export const doubleClick = (page, name) => button(page, name).dblclick();
export const focused = (page) =>
  expect.poll(() => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent));

/** Puts a game where the page keeps it, as after `shown` of its moves. */
export async function resumeGame(page, { variant, start, moves }, shown = moves.length) {
  const line = { variant, start: pointsCodec.encode(start), moves: movesCodec.encode(moves) };
  await page.evaluate(
    (text) => localStorage.setItem("krechy.game", text),
    JSON.stringify({ line, shown, ownMoves: shown }),
  );
  await page.reload();
}

export async function playDots(page, ...dots) {
  for (const [x, y] of dots) await clickAt(page, x, y);
}

export async function downloadBy(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export async function save(page, format) {
  await press(page, "Save");
  return downloadBy(page, () => page.getByRole("button", { name: new RegExp(`^${format}`) }).click());
}

export async function shareLink(page) {
  await press(page, "Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await press(page, "Close");
  return link;
}

export async function openFile(page, name, content) {
  await press(page, "Open");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Choose a file")]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function expectAccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(await readFile(AXE, "utf8"));
  // Left to itself axe fetches the style sheet, which a page from disk may not do.
  const { violations, passes } = await page.evaluate(async () => {
    const { violations, passes } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
    return { violations, passes: passes.length };
  });
  expect(passes).toBeGreaterThan(5);
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" | ")}`)).toEqual([]);
  const sideways = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(sideways).toBeLessThanOrEqual(page.viewportSize().width);
}
