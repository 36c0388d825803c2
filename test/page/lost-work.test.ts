/** Nothing of the player's goes without a question or an undo. */
import { expect, test } from "vitest";
import { readGame } from "../../shared/src/index.ts";
import {
  advice,
  button,
  clickAt,
  doubleClick,
  downloadBy,
  expectAccessible,
  FROM_DISK,
  figure,
  focused,
  goTo,
  OLYMPIAD_EXAMPLE,
  openPage,
  PHONE,
  paste,
  pixelOf,
  playDots,
  press,
  readFigure,
  resumeGame,
  save,
  shareLink,
  textOf,
} from "./support/page.ts";

const TEN_MOVES = readGame(OLYMPIAD_EXAMPLE).game;
const dots = (page) => textOf(page, "[data-figure=dots]");
const savedBy = async (page, name) => readGame((await downloadBy(page, () => press(page, name))).bytes).game;

async function expectQuestionThenCancel(page, text) {
  await textOf(page, "dialog").toContain(text);
  await press(page, "Cancel");
}

test("every way off the start sheet asks about hand-placed dots, and offers to save them", async () => {
  const page = await openPage();
  await page.getByLabel("Variant").selectOption("5T#");
  await press(page, "Back to my game");
  await page.getByLabel("Variant").selectOption("5T#");
  await playDots(page, [4, 4], [5, 5]);
  for (const way of ["Back to my game", "Empty sheet", "Cross", "My game"]) {
    await press(page, way);
    await expectQuestionThenCancel(page, "Your starting dots will be wiped");
  }
  await goTo(page, "Replay");
  await press(page, "Take over from here");
  const { start } = await savedBy(page, "Save the dots");
  expect([start.length, start]).toEqual([38, expect.arrayContaining([{ x: 5, y: 5 }])]);
  await press(page, "Cancel");

  await goTo(page, "Play");
  await press(page, "Empty sheet");
  await press(page, "Wipe them");
  await dots(page).toBe("0 of 36");
  await goTo(page, "Replay");
  await goTo(page, "Play");
  await press(page, "Undo");
  await dots(page).toBe("38 of 36");
  await doubleClick(page, "Undo");
  await dots(page).toBe("36 of 36");
  await press(page, "Back to my game");
  expect((await savedBy(page, "Save the dots")).start).toEqual(start);
});

test("playing from other dots before the first move asks about the earlier ones", async () => {
  const page = await openPage();
  await page.getByLabel("Variant").selectOption("5D#");
  await playDots(page, [3, 0], [-1, 3]);
  await button(page, "Play from these dots").press("Enter");
  await figure(page, "score").toBe(0);
  await focused(page).toMatch(/^Board/);
  await press(page, "Change the starting dots");
  await press(page, "Cross");
  await press(page, "Play from these dots");
  expect(await savedBy(page, "Save the dots")).toMatchObject({
    variant: "5D#",
    start: expect.arrayContaining([{ x: -1, y: 3 }]),
  });
});

test("the question saves the player's game with its undone moves, in Play and in Replay", async () => {
  const page = await openPage();
  await resumeGame(page, TEN_MOVES, 3);
  await press(page, "New game");
  expect(await savedBy(page, "Save the game")).toEqual(TEN_MOVES);
  await expectAccessible(page);
  await expectQuestionThenCancel(page, "Your game of 10 moves (7 undone) will be wiped");
  await focused(page).toBe("New game");
  await goTo(page, "Replay");
  await page.getByRole("button", { name: "4D · 35 moves" }).click();
  await press(page, "Take over from here");
  expect(await savedBy(page, "Save the game")).toEqual(TEN_MOVES);
  await press(page, "Replace it");
  await figure(page, "personal-best").toBeNaN();
  await figure(page, "score").toBe(35);
});

test("an answer does not cover what another tab played while the question stood", async () => {
  const page = await openPage();
  await clickAt(page, 0, 2);
  await press(page, "New game");
  const other = await page.context().newPage();
  await other.goto(FROM_DISK);
  await clickAt(other, 2, 7);
  await figure(page, "score").toBe(2);
  await press(page, "Replace it");
  await textOf(page, "dialog").toContain("Your game of 2 moves");
});

test("one Undo takes back Keep it, even after a reload, and the undone moves are still there", async () => {
  const page = await openPage();
  await resumeGame(page, TEN_MOVES, 3);
  await press(page, "Play on");
  await figure(page, "record").toBeGreaterThan(20);
  await doubleClick(page, "Stop");
  await advice(page).toMatch(/^Stopped/);
  const record = await readFigure(page, "record");
  await press(page, "Keep it");
  await page.reload();
  await figure(page, "score").toBe(record);
  await press(page, "Undo");
  await figure(page, "score").toBe(3);
  await press(page, "Redo all");
  expect(readGame((await save(page, "Olympiad")).bytes).game).toEqual(TEN_MOVES);
});

test("a stray move after Undo all is undone, and after more moves the long game is an earlier one", async () => {
  const page = await openPage();
  await resumeGame(page, TEN_MOVES, 0);
  await clickAt(page, 9, 7);
  await press(page, "Undo");
  await press(page, "Redo all");
  await figure(page, "score").toBe(10);
  expect(await page.getByRole("button", { name: /^Earlier games/ }).count()).toBe(0);

  await press(page, "Undo all");
  await playDots(page, [9, 7], [7, 9]);
  await page.reload();
  for (const moves of [10, 2]) {
    await press(page, "Earlier games (1)");
    await page.getByRole("button", { name: `5T · ${moves} moves` }).click();
    await figure(page, "score").toBe(moves);
  }
  await press(page, "Earlier games (1)");
  await expectAccessible(page);
});

test("Save and Share take the undone moves along, unless told not to", async () => {
  const page = await openPage();
  await resumeGame(page, TEN_MOVES, 3);
  expect(readGame((await save(page, "Olympiad")).bytes).game).toEqual(TEN_MOVES);
  await press(page, "Save");
  await page.getByLabel("Include 7 undone moves").uncheck();
  await textOf(page, "dialog").toContain("3 moves, without the 7 undone");
  const { name } = await downloadBy(page, () => page.getByRole("button", { name: /^Olympiad/ }).click());
  expect(name).toBe("krechy-5T-3.txt");
  await paste(page, await shareLink(page));
  await figure(page, "move").toBe(10);
});

test("one's own game counts for the personal best when it comes back, and another's does not", async () => {
  const page = await openPage();
  const takeOver = async () => {
    await press(page, "Take over from here");
    await press(page, "Replace it");
  };
  await playDots(page, [9, 7], [7, 9]);
  const { bytes } = await save(page, "Pentasol");
  await press(page, "New game");
  await press(page, "Replace it");
  await playDots(page, [0, 2], [2, 0]);
  await paste(page, String(bytes));
  await takeOver();
  await playDots(page, [0, 2]);
  await figure(page, "personal-best").toBe(3);

  await paste(page, OLYMPIAD_EXAMPLE);
  await takeOver();
  await playDots(page, [9, 7]);
  await figure(page, "score").toBe(11);
  await goTo(page, "Replay");
  await page.getByRole("button", { name: "Your game" }).click();
  await press(page, "Take over from here");
  await playDots(page, [7, 9]);
  await figure(page, "score").toBe(12);
  await figure(page, "personal-best").toBe(3);

  await goTo(page, "Replay");
  await page.getByRole("button", { name: "Your personal best" }).click();
  await takeOver();
  await playDots(page, [2, 0]);
  await figure(page, "personal-best").toBe(4);
});

test("Replay shows the player's game as it is now", async () => {
  const page = await openPage();
  await playDots(page, [9, 7]);
  await goTo(page, "Replay");
  await page.getByRole("button", { name: "Your game" }).click();
  await page.goBack();
  await playDots(page, [7, 9]);
  await page.goForward();
  await figure(page, "move").toBe(2);
  await page.reload();
  await textOf(page, "section h2").toBe("Your game");
  await figure(page, "move").toBe(2);
});

test("a double click is one click, except on the buttons that step", async () => {
  const page = await openPage();
  await page.mouse.dblclick(...(await pixelOf(page, 3, 4)));
  await advice(page).toBe("Move 1: a dot at (3,4).");
  await page.mouse.dblclick(...(await pixelOf(page, 3, 5)));
  await press(page, "A: from (3,4) to (3,8)");
  await doubleClick(page, "Dark theme");
  await button(page, "Light theme").waitFor();
  await doubleClick(page, "Undo");
  await figure(page, "score").toBe(0);
  await page.getByLabel("Variant").selectOption("5T#");
  await page.mouse.dblclick(...(await pixelOf(page, 4, 4)));
  await dots(page).toBe("37 of 36");
});

test("a double tap is one tap", async () => {
  const page = await openPage(FROM_DISK, PHONE);
  await page.getByLabel("Variant").selectOption("5T#");
  await dots(page).toBe("36 of 36");
  const fingers = await page.context().newCDPSession(page);
  // The taps carry their own times, so a busy machine cannot stretch the gap between them.
  const tap = async ([x, y], timestamp) => {
    await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }], timestamp });
    await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.03 });
  };
  const [here, beside, now] = [await pixelOf(page, 4, 4), await pixelOf(page, 5, 4), Date.now() / 1000];
  await tap(here, now);
  await tap(here, now + 0.15);
  await tap(beside, now + 0.3);
  await dots(page).toBe("38 of 36");
  await tap(beside, now + 1);
  await dots(page).toBe("37 of 36");
});
