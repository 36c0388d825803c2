import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cross, readGame, VARIANTS, writeGame } from "../../shared/src/index.ts";
import { freeGame, playOut } from "./support/free-games.ts";
import {
  advice,
  button,
  clickAt,
  countOf,
  expectAccessible,
  FROM_DISK,
  figure,
  goTo,
  openFile,
  openPage,
  PHONE,
  paste,
  pixelOf,
  playDots,
  press,
  readFigure,
  save,
  shareLink,
  textOf,
} from "./support/page.ts";

const dots = (page) => textOf(page, "[data-figure=dots]");
const savedGame = async (page) => readGame((await save(page, "Olympiad")).bytes).game;

/** The cross, with its dot at (3,0) moved to (-1,3). */
async function chooseStart(page, variant) {
  await page.getByLabel("Variant").selectOption(variant);
  await playDots(page, [3, 0], [-1, 3]);
  await press(page, "Play from these dots");
}

test("play begins only from exactly 36 dots, and a half-made start survives a reload", async () => {
  const page = await openPage();
  await page.getByLabel("Variant").selectOption("5T#");
  await dots(page).toBe("36 of 36");
  await playDots(page, [3, 0], [4, 0]);
  await advice(page).toBe("34 of 36. Add 2 more dots: pick an empty point.");
  expect(await button(page, "Play from these dots").isDisabled()).toBe(true);
  await page.reload();
  await playDots(page, [-1, 3], [4, 4], [5, 5]);
  await advice(page).toContain("37 of 36. Remove 1 dot");
  expect(await button(page, "Play from these dots").isDisabled()).toBe(true);
  await press(page, "Empty sheet");
  await press(page, "Wipe them");
  await dots(page).toBe("0 of 36");
  await expectAccessible(page);
  await press(page, "Undo");
  await press(page, "Undo");
  await press(page, "Play from these dots");

  await playDots(page, [10, 3]);
  await figure(page, "personal-best").toBe(1);
  await textOf(page, "details").toContain("190 (Boyer, 2013)");
  await page.reload();
  const { start, moves } = await savedGame(page);
  expect([start.length, moves.length]).toEqual([36, 1]);
  expect(start).toContainEqual({ x: -1, y: 3 });
  expect(start).not.toContainEqual({ x: 3, y: 0 });
  await press(page, "New game");
  await press(page, "Replace it");
  await figure(page, "score").toBe(0);
  expect((await savedGame(page)).start).toEqual(start);

  await page.getByLabel("Variant").selectOption("5T");
  await textOf(page, "dialog").toContain("Your starting dots will be wiped");
  await press(page, "Wipe them");
  await textOf(page, "[data-figure=personal-best]").toBe("–");
});

test("changing the start wipes no game unasked", async () => {
  const page = await openPage();
  await chooseStart(page, "5D#");
  await playDots(page, [10, 3]);
  await press(page, "Change the starting dots");
  await press(page, "Cross");
  await press(page, "Play from these dots");
  await textOf(page, "dialog").toContain("Your game of 1 move will be wiped");
  await press(page, "Cancel");
  await press(page, "My game");
  await playDots(page, [-1, 3], [-1, 3]);
  await press(page, "Play from these dots");
  await figure(page, "score").toBe(1);

  await press(page, "Change the starting dots");
  await press(page, "Empty sheet");
  await press(page, "Back to my game");
  await figure(page, "score").toBe(1);
  await press(page, "Change the starting dots");
  await press(page, "Cross");
  await press(page, "Play from these dots");
  await press(page, "Replace it");
  await figure(page, "score").toBe(0);
  expect((await savedGame(page)).start).toEqual(cross("5D#"));
});

test("dots are placed by keyboard, but not so far out that the game could not be saved", async () => {
  const page = await openPage();
  await page.getByLabel("Variant").selectOption("5T#");
  await dots(page).toBe("36 of 36");
  for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await advice(page).toBe("37 of 36. (-1,0): a dot.");
  await page.keyboard.press("Control+z");
  await advice(page).toBe("36 of 36. (-1,0): empty.");
  for (let step = 0; step < 90; step++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  await advice(page).toContain("36 of 36. That is too far out");
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await advice(page).toBe("37 of 36. (-90,0): a dot.");
});

test("dots are placed by touch, in Polish, at 360 px", async () => {
  const page = await openPage(FROM_DISK, { ...PHONE, locale: "pl-PL", colorScheme: "dark" });
  await page.getByLabel("Wariant").selectOption("5D#");
  await dots(page).toBe("36 z 36");
  for (const x of [3, 4]) await page.touchscreen.tap(...(await pixelOf(page, x, 0)));
  await advice(page).toContain("34 z 36. Postaw jeszcze 2 kropki");
  await expectAccessible(page);
});

test("the computer keeps the player's start, and so does a link", async () => {
  const variant = "5D#";
  const page = await openPage();
  await chooseStart(page, variant);
  const { start } = await savedGame(page);
  await page.getByLabel("Target score").fill("45");
  await press(page, "Play on");
  await press(page, "Keep it");
  const game = await savedGame(page);
  expect(game).toMatchObject({ variant, start });
  expect(game.moves.length).toBeGreaterThanOrEqual(45);
  await press(page, "Save");
  await expect.poll(() => page.getByRole("button", { name: /^Pentasol/ }).innerText()).toContain("these starting dots");
  await press(page, "Close");

  const link = await shareLink(page);
  expect(link.split("#")).toHaveLength(2);
  const other = await openPage(link);
  await textOf(other, ".facts dd").toContain(variant);
  expect(await savedGame(other)).toEqual(game);
});

test("a game far from the origin is opened, taken over, played to its end and edited", async () => {
  const game = freeGame("5T#", { shift: -9000 });
  const page = await openPage();
  await openFile(page, "far.txt", writeGame(game, "krechy"));
  await textOf(page, ".facts dd").toContain("5T#");
  await press(page, "One move back");
  await press(page, "Take over from here");
  await press(page, "Redo");
  await advice(page).toContain("The published record is 190");
  await press(page, "Change the starting dots");
  await clickAt(page, game.start[0].x, game.start[0].y);
  await dots(page).toBe("35 of 36");
});

test("a game of over 250 moves goes through a link and a reload", async () => {
  const grid = Array.from({ length: 1180 }, (_, index) => ({ x: (index % 59) - 21, y: 2 * Math.floor(index / 59) }));
  const game = playOut({ variant: "5T", start: grid.filter(({ x }) => x % 4 !== 0), moves: [] }, 260);
  const page = await openPage();
  await paste(page, writeGame(game, "krechy"));
  const other = await openPage(await shareLink(page));
  await press(other, "Take over from here");
  await other.reload();
  expect(await readFigure(other, "score")).toBe(260);
});

test("every game of the showcase is on the shelf", async () => {
  const showcase = JSON.parse(readFileSync(new URL("../../web/src/replay/showcase.json", import.meta.url), "utf8"));
  const page = await openPage();
  await goTo(page, "Replay");
  await countOf(page, ".menu .thumbnail").toBe(showcase.length);
});

test("the arrow keys pass through every variant, down and up again", async () => {
  const page = await openPage();
  await page.getByLabel("Variant").focus();
  for (const [key, variants] of [
    ["ArrowDown", VARIANTS],
    ["ArrowUp", VARIANTS.toReversed()],
  ]) {
    for (const variant of variants.slice(1)) {
      await page.keyboard.press(key);
      await expect.poll(() => page.evaluate(() => document.activeElement.value)).toBe(variant);
    }
  }
});
