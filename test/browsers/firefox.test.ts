/** A short tour in a stock Firefox, over WebDriver BiDi: Playwright drives only its own patched build. */
import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { CELL } from "../../shared/src/index.ts";
import { FROM_DISK } from "../page/support/board.ts";
import { getJson, hunt } from "../page/support/farm.ts";
import { openFarm } from "../support/guests.ts";
import { needProgram } from "../support/missing.ts";

async function openFirefox(url) {
  const { path, env } = await needProgram("firefox-esr");
  const browser = await launch({
    browser: "firefox",
    executablePath: path,
    env,
    defaultViewport: { width: 1280, height: 900 },
    extraPrefsFirefox: { "intl.accept_languages": "en-US", "ui.prefersReducedMotion": 1 },
  });
  const faults = [];
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  const page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(url);
  const read = (selector) => page.evaluate((wanted) => document.querySelector(wanted)?.textContent, selector);
  return {
    page,
    textOf: (selector) => expect.poll(() => read(selector)),
    figure: (name) => expect.poll(async () => Number(await read(`[data-figure=${name}]`))),
    press: (name) =>
      page.locator(`::-p-xpath(//*[self::button or self::a][.="${name}" or @aria-label="${name}"])`).click(),
  };
}

async function clickAt(page, x, y) {
  const pixel = await page.$eval(
    ".camera",
    (camera, place) => new DOMPoint(...place).matrixTransform(camera.getScreenCTM()).toJSON(),
    [x * CELL, y * CELL],
  );
  await page.mouse.click(pixel.x, pixel.y);
}

test("from disk, a move is played and kept, and the computer plays on", async () => {
  const { page, figure, press } = await openFirefox(FROM_DISK);
  await clickAt(page, 0, 2);
  await figure("score").toBe(1);
  await page.reload();
  await figure("score").toBe(1);
  await page.locator("::-p-xpath(//label[contains(., 'Target score')]//input)").fill("70");
  await press("Play on");
  await press("Keep it");
  await figure("score").toBeGreaterThanOrEqual(70);
});

test("a hunt is watched and paused, and its best game opens at its own address", async () => {
  const { url } = await hunt(["--strategy", "random"]);
  const { page, figure, press, textOf } = await openFirefox(`${url}/#watch`);
  await figure("best").toBeGreaterThan(60);
  await press("Pause hunt 1");
  await textOf(".entry .state").toBe("paused");
  await textOf(".ledger[tabindex] .state").toBe("idle");
  const { score, gameId } = await getJson(`${url}/api/hunts/1`);
  await textOf(".best .provenance").toMatch(new RegExp(`game\\s${gameId} `));
  await press("Replay it");
  await figure("move").toBe(score);
  await page.reload();
  await textOf(".provenance").toMatch(/^found by the farm/);
  await figure("score").toBe(score);
});

test("an invitation's link lends the browser, and the farm accepts its work", async () => {
  const farm = await openFarm();
  farm.start({ variant: "5D" });
  const { figure, press, textOf } = await openFirefox((await farm.call("api/guests", { name: "fox" })).json.url);
  await press("Start lending");
  await figure("lent-jobs").toBeGreaterThan(0);
  await textOf(".credit").toContain("The longest find has");
  await press("Stop lending");
  await textOf(".shift").toContain("Nothing is running");
  expect([farm.hunt().threads, farm.heard.refused]).toEqual([0, []]);
});
