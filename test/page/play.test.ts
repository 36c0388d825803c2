import { expect, test } from "vitest";
import { readGame, replay, writeTranscript } from "../../shared/src/index.ts";
import {
  advice,
  button,
  clickAt,
  countOf,
  FROM_DISK,
  figure,
  OLYMPIAD_EXAMPLE,
  openPage,
  PHONE,
  paste,
  pixelOf,
  playDots,
  press,
  save,
} from "./support/page.ts";

const savedText = async (page) => String((await save(page, "Olympiad transcript")).bytes);
const cellPixels = async (page) => (await pixelOf(page, 1, 0))[0] - (await pixelOf(page, 0, 0))[0];

/** Each move with its ends in order, since a transcript may give them either way round. */
const movesOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((row) => row.match(/-?\d+ +-?\d+/g))
    .map(([dot, ...ends]) => [dot, ...ends.sort()]);

test("the olympiad's example, played by clicks, downloads as the same ten moves", async () => {
  const page = await openPage(FROM_DISK, { reducedMotion: "no-preference" });
  for (const { dot } of readGame(OLYMPIAD_EXAMPLE).game.moves) {
    await clickAt(page, dot.x, dot.y);
    if (dot.x === 3 && dot.y === 5) await press(page, "A: from (3,4) to (3,8)");
  }
  await figure(page, "score").toBe(10);
  await figure(page, "open").toBe(14);
  const { name, bytes } = await save(page, "Olympiad transcript");
  expect(name).toBe("krechy-5T-10.txt");
  expect(movesOf(String(bytes))).toEqual(movesOf(OLYMPIAD_EXAMPLE));
});

test("hovering shows the line first, and hints and numbers have switches", async () => {
  const page = await openPage();
  await page.mouse.move(...(await pixelOf(page, 0, 2)));
  await expect.poll(() => page.locator(".paper .aimed .dashes").getAttribute("d")).toBe("M0 80L0 240");
  await figure(page, "score").toBe(0);
  expect((await page.locator(".hints").getAttribute("d")).match(/M/g)).toHaveLength(28);
  await clickAt(page, 0, 2);
  await countOf(page, ".paper text").toBe(1);
  await page.getByRole("switch", { name: "Hints" }).click();
  await page.getByRole("switch", { name: "Move numbers" }).click();
  await page.reload();
  await countOf(page, ".paper .ring.last").toBe(1);
  await countOf(page, ".hints, .paper text").toBe(0);
});

test("of two lines in one direction the player picks either, or neither", async () => {
  const page = await openPage();
  await playDots(page, [3, 4], [3, 5]);
  await advice(page).toContain("2 lines fit");
  await press(page, "Cancel");
  await clickAt(page, 3, 5);
  await page.keyboard.press("Escape");
  await playDots(page, [3, 5], [8, 8]);
  await countOf(page, ".chooser").toBe(0);
  await figure(page, "score").toBe(1);

  await clickAt(page, 3, 5);
  const letter = await page.locator(".choices text", { hasText: "B" }).boundingBox();
  await page.mouse.click(letter.x + letter.width / 2, letter.y + letter.height / 2);
  expect(await savedText(page)).toMatch(/\n3 5 3 5 3 9\n$/);
  await press(page, "Undo");
  await clickAt(page, 3, 5);
  await page.keyboard.press("a");
  expect(await savedText(page)).toMatch(/\n3 5 3 4 3 8\n$/);
});

test("a refused click says why", async () => {
  const page = await openPage();
  await clickAt(page, 3, 3);
  await advice(page).toContain("There is a dot here already");
  await clickAt(page, 4, 1);
  await advice(page).toBe("A line needs four other dots, and the best line through this point has three.");
  await playDots(page, [2, 0], [7, 0]);
  await advice(page).toBe("The line would overlap the line of move 1.");
  await figure(page, "score").toBe(1);
});

test("undo and redo go all the way, and survive a reload with the personal best", async () => {
  const page = await openPage();
  await playDots(page, [-1, 6], [2, 7], [0, 2]);
  const played = await savedText(page);
  await page.keyboard.press("Control+z");
  await figure(page, "score").toBe(2);
  await press(page, "Undo all");
  await page.reload();
  await figure(page, "score").toBe(0);
  await figure(page, "personal-best").toBe(3);
  expect(await button(page, "Undo").isDisabled()).toBe(true);
  await page.keyboard.press("Control+y");
  await figure(page, "score").toBe(1);
  await press(page, "Redo all");
  expect(await savedText(page)).toBe(played);
});

test("a second tab follows the game instead of overwriting it", async () => {
  const page = await openPage();
  const other = await page.context().newPage();
  await other.goto(FROM_DISK);
  await playDots(page, [-1, 6], [2, 7]);
  await figure(other, "score").toBe(2);
  await clickAt(other, 0, 2);
  await figure(page, "score").toBe(3);
});

test("damaged or forbidden storage costs the saved game only, and the player is told", async () => {
  const page = await openPage();
  const illegal = { line: { variant: "5T", start: [0, 0], moves: [1, 0, 0, 0, 4, 0] }, shown: 1, ownMoves: 1 };
  for (const damaged of ['{"line":', JSON.stringify(illegal)]) {
    await page.evaluate((text) => localStorage.setItem("krechy.game", text), damaged);
    await page.reload();
    await figure(page, "open").toBe(28);
  }
  await page.evaluate(() => {
    for (let size = 2 ** 23, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await clickAt(page, 0, 2);
  await figure(page, "score").toBe(1);
  expect(await page.getByRole("alert").innerText()).toContain("not keeping your game");
  await page.evaluate(() => localStorage.clear());
  await clickAt(page, 2, 7);
  await countOf(page, ".problem").toBe(0);
});

test("a new game or another variant asks before wiping moves", async () => {
  const page = await openPage();
  await clickAt(page, 0, 2);
  await press(page, "New game");
  await press(page, "Cancel");
  await page.getByLabel("Variant").selectOption("4T");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  await countOf(page, "dialog").toBe(0);
  await figure(page, "score").toBe(1);
  expect(await page.getByLabel("Variant").inputValue()).toBe("5T");

  await page.getByLabel("Variant").selectOption("4T");
  await press(page, "Replace it");
  await figure(page, "open").toBe(40);
  await page.getByLabel("Variant").selectOption("5D");
  await playDots(page, [4, 3], [5, 3]);
  await figure(page, "score").toBe(2);
  expect(await savedText(page)).toBe("# variant: 5D\n4 3 0 3 4 3\n5 3 5 3 9 3\n");
});

test("a whole 4D game by keyboard alone comes to a clear end", async () => {
  const page = await openPage();
  await page.getByLabel("Variant").selectOption("4D");
  await page.getByRole("application").focus();
  for (const key of ["ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await advice(page).toBe("(2,-2): no move here.");
  for (const key of ["n", "Enter"]) await page.keyboard.press(key);
  await advice(page).toBe("A: from (2,-1) to (2,2)");
  await page.keyboard.press("Enter");
  await advice(page).toBe("Move 1: a dot at (2,-1).");
  for (let turns = 0; turns < 80 && (await page.locator(".advice.ended").count()) === 0; turns++) {
    for (const key of ["n", "Enter"]) await page.keyboard.press(key);
  }
  const { game } = readGame(await savedText(page), { variant: "4D" });
  expect(replay(game).position.legalMoves()).toEqual([]);
  await clickAt(page, 2, 2);
  await advice(page).toBe(`No move is left: the game ends at ${game.moves.length}. The published record is 35.`);
  await figure(page, "personal-best").toBe(game.moves.length);
});

test("the board zooms about the pointer, pans without playing, and fits again", async () => {
  const page = await openPage();
  const [fitted, start] = [await cellPixels(page), await pixelOf(page, 0, 2)];
  await page.mouse.move(...start);
  await page.keyboard.down("Control");
  for (let notch = 0; notch < 2; notch++) await page.mouse.wheel(0, -120);
  await page.keyboard.up("Control");
  await expect.poll(() => cellPixels(page)).toBeCloseTo(2 * fitted, 0);
  await page.mouse.down();
  await page.mouse.move(start[0] + 90, start[1] + 40, { steps: 3 });
  await page.mouse.up();
  expect(Math.abs((await pixelOf(page, 0, 2))[0] - start[0] - 90)).toBeLessThan(2);
  await figure(page, "score").toBe(0);
  await clickAt(page, 0, 2);
  await figure(page, "score").toBe(1);
  await press(page, "Show the whole game");
  await expect.poll(() => cellPixels(page)).toBeCloseTo(fitted, 1);
});

test("the board grows by itself to keep a long game in view", async () => {
  const page = await openPage(`${FROM_DISK}#replay`, PHONE);
  await page.getByRole("slider").fill("0");
  await press(page, "Take over from here");
  await figure(page, "personal-best").toBeNaN();
  const atFirst = await cellPixels(page);
  await press(page, "Redo all");
  await expect.poll(() => cellPixels(page)).toBeLessThan(atFirst);
  const [paper, marks] = await Promise.all([".paper", ".marks"].map((part) => page.locator(part).boundingBox()));
  const margins = [marks.x - paper.x, marks.y - paper.y];
  margins.push(paper.width - marks.width - margins[0], paper.height - marks.height - margins[1]);
  expect(Math.min(...margins)).toBeGreaterThan(await cellPixels(page));
});

test("on a phone a tap near a dot plays it, and two fingers zoom", async () => {
  const page = await openPage(FROM_DISK, PHONE);
  await page.touchscreen.tap(...(await pixelOf(page, -1.6, 6)));
  await advice(page).toBe("Move 1: a dot at (-1,6).");
  const fitted = await cellPixels(page);
  const fingers = await page.context().newCDPSession(page);
  for (const [type, ...xs] of [["touchStart", 150, 200], ["touchMove", 125, 225], ["touchEnd"]]) {
    await fingers.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x) => ({ x, y: 300 })) });
  }
  await expect.poll(() => cellPixels(page)).toBeCloseTo(2 * fitted, 0);
  await figure(page, "score").toBe(1);
});

test("a start other than the cross is played as it is", async () => {
  const page = await openPage();
  const start = Array.from({ length: 4 }, (_, x) => ({ x: 20 + x, y: -7 }));
  await paste(page, writeTranscript({ variant: "5T", start, moves: [] }));
  await press(page, "Take over from here");
  await figure(page, "open").toBe(2);
  await clickAt(page, 24, -7);
  await advice(page).toContain("the game ends at 1");
  expect(await savedText(page)).toBe("start: 20 -7 21 -7 22 -7 23 -7\n24 -7 20 -7 24 -7\n");
});

test("a new game is shown whole, wherever the last one was looked at", async () => {
  const page = await openPage();
  const before = await pixelOf(page, 0, 0);
  await press(page, "Zoom in");
  await expect.poll(() => pixelOf(page, 0, 0)).not.toEqual(before);
  await press(page, "New game");
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(() => pixelOf(page, 0, 0)).toEqual(before);
});
