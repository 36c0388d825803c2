import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { type Game, writeTranscript } from "@krechy/shared";
import type { Page } from "playwright-core";
import { median } from "../shared/src/statistics.ts";
import { FROM_DISK, paste, pixelOf } from "../test/page/support/board.ts";
import { launchChromium } from "../test/page/support/chromium.ts";
import { FOUND_GAME, MACHINE } from "./support/processes.ts";

const CLICKS = 40;
/** Long enough for the animation of the undo to end. */
const SETTLE_MILLISECONDS = 400;

async function firstViewBytes(page: Page): Promise<number> {
  // Headless Chromium asks for no icon.
  const files = new Set([new URL("icon.svg", FROM_DISK).href]);
  page.on("request", (request) => files.add(request.url()));
  await page.goto(FROM_DISK, { waitUntil: "networkidle" });
  return [...files].reduce((sum, url) => sum + gzipSync(readFileSync(new URL(url))).length, 0);
}

/**
 * From the click to the end of the frame that shows it: rules, storage, style, layout and paint. It is taken by the
 * clock and in processor time of the page's main thread, which other programs on the machine disturb less.
 */
async function lastMoveMilliseconds(page: Page, game: Game): Promise<{ clock: number[]; processor: number[] }> {
  const { dot } = game.moves.at(-1) as Game["moves"][number];
  await paste(page, writeTranscript(game));
  await page.getByRole("button", { name: "Take over from here" }).click();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMilliseconds = async (): Promise<number> => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    return 1000 * Number(metrics.find(({ name }) => name === "TaskDuration")?.value);
  };
  const times = { clock: [] as number[], processor: [] as number[] };
  while (times.clock.length < CLICKS) {
    await page.getByRole("button", { name: "Undo", exact: true }).click();
    const [clientX, clientY] = await pixelOf(page, dot.x, dot.y);
    await sleep(SETTLE_MILLISECONDS);
    const busyBefore = await busyMilliseconds();
    const time = await page.evaluate(
      async (click) => {
        const paper = document.querySelector(".paper") as Element;
        await new Promise(requestAnimationFrame);
        const began = performance.now();
        for (const type of ["pointerdown", "pointerup"]) paper.dispatchEvent(new PointerEvent(type, click));
        await Promise.resolve();
        document.querySelector<HTMLElement>(".chooser button")?.click();
        // A task that is queued inside a frame runs when that frame is painted.
        await new Promise((resolve) => setTimeout(resolve));
        return performance.now() - began;
      },
      { clientX, clientY, pointerId: 1 },
    );
    times.processor.push((await busyMilliseconds()) - busyBefore);
    if ((await page.locator(".paper text").count()) !== game.moves.length) throw new Error("the move was not drawn");
    times.clock.push(time);
  }
  return times;
}

function report(what: string, value: number, unit: string, target: number): void {
  console.log(`${what}: ${value.toFixed(1)}${unit} (target ${target}${unit}: ${value < target ? "met" : "MISSED"})`);
}

const browser = await launchChromium();
console.log(`Chromium ${browser.version()}, ${MACHINE}`);
const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, locale: "en-US" });
report("first view, gzipped", (await firstViewBytes(page)) / 1000, " kB", 150);
const times = await lastMoveMilliseconds(page, FOUND_GAME);
await browser.close();
for (const [kind, samples] of Object.entries(times)) {
  report(`move ${FOUND_GAME.moves.length}, ${kind} time, median of ${CLICKS}`, median(samples), " ms", 16.7);
}
