import { expect, test } from "vitest";
import { readGame } from "../../shared/src/index.ts";
import {
  advice,
  button,
  clickAt,
  countOf,
  FROM_DISK,
  figure,
  focused,
  goTo,
  hostFiles,
  openPage,
  playDots,
  press,
  readFigure,
  resumeGame,
  save,
  textOf,
} from "./support/page.ts";

test.each(["archive", "random", "backtrack"])(
  "%s search plays on, is stopped, and its game is kept",
  async (strategy) => {
    const page = await openPage();
    await playDots(page, [-1, 6], [2, 7]);
    await page.getByLabel("Search").selectOption(strategy);
    await press(page, "Play on");
    await figure(page, "record").toBeGreaterThan(20);
    await figure(page, "tried").toBeGreaterThan(await readFigure(page, "tried"));
    await press(page, "Stop");
    await advice(page).toMatch(/^Stopped/);
    await expect.poll(() => page.workers().length).toBe(0);

    const record = await readFigure(page, "record");
    await press(page, "Keep it");
    await figure(page, "score").toBe(record);
    await figure(page, "personal-best").toBe(2);
    const { bytes } = await save(page, "Olympiad");
    expect(String(bytes)).toMatch(/^-1 6 -1 6 3 6\n2 7 0 5 4 9\n/);
    expect(readGame(bytes)).toMatchObject({ legal: true, game: { moves: { length: record } } });
  },
);

test("live drawing can be switched off, and the player can return to their own position", async () => {
  const page = await openPage();
  await playDots(page, [-1, 6], [2, 7]);
  await press(page, "Undo");
  await press(page, "Play on");
  await countOf(page, ".paper text.inked").toBeGreaterThan(15);
  await page.getByRole("switch", { name: "Draw live" }).click();
  await countOf(page, ".paper text").toBe(1);
  await clickAt(page, 0, 2);
  await goTo(page, "Replay");
  await page.getByRole("button", { name: "The computer's last game" }).waitFor();
  await goTo(page, "Play");
  await press(page, "Stop");
  await press(page, "Back to my game");
  await figure(page, "score").toBe(1);
  await press(page, "Redo");
  await advice(page).toBe("Move 2: a dot at (2,7).");
});

test("a search ends by itself at its target or its budget", async () => {
  const page = await openPage();
  await page.getByLabel("Variant").selectOption("5D");
  await page.getByLabel("Target score").fill("66");
  await press(page, "Play on");
  await advice(page).toMatch(/^Target reached/);
  await figure(page, "record").toBeGreaterThanOrEqual(66);
  await press(page, "Back to my game");

  await page.getByLabel("Target score").fill("");
  await page.getByLabel("Move budget").fill("5000");
  await page.getByLabel("Search").selectOption("backtrack");
  await press(page, "Play on");
  await advice(page).toMatch(/^The move budget is spent/);
  await figure(page, "tried").toBe(5000);
});

test("backtracking proves that nothing beats the ending of an optimal game", async () => {
  const page = await openPage(`${FROM_DISK}#replay`);
  await page.getByRole("button", { name: "4D · 35 moves" }).click();
  await figure(page, "score").toBe(35);
  await page.getByRole("slider").fill("25");
  await press(page, "Take over from here");
  await page.getByLabel("Search").selectOption("backtrack");
  await press(page, "Play on");
  await advice(page).toBe("Proven: no continuation is longer. The computer's best game has 35 moves.");
  await press(page, "Keep it");
  await advice(page).toContain("the game ends at 35");
  expect(await button(page, "Play on").count()).toBe(0);
});

test("a suggestion is a legal move that is shown and not played, and following it never lowers the promise", async () => {
  const page = await openPage();
  const promises = [];
  for (let score = 0; score < 3; score++) {
    await press(page, "Suggest a move");
    await countOf(page, ".ghost.suggested").toBe(1);
    await figure(page, "score").toBe(score);
    const [x, y, promise] = (await page.locator(".advice p").innerText()).match(/-?\d+/g).map(Number);
    promises.push(promise);
    await clickAt(page, x, y);
    if (await page.locator(".chooser").isVisible()) await page.locator(".chooser .favoured").click();
    await figure(page, "score").toBe(score + 1);
    await countOf(page, ".ghost.suggested").toBe(0);
  }
  expect(promises[0]).toBeGreaterThan(80);
  expect(promises).toEqual(promises.toSorted((a, b) => a - b));
});

test("a suggested line stays marked among the others through its dot", async () => {
  const page = await openPage();
  // Both moves put their dot in the gap, and either ends the game.
  await resumeGame(page, { variant: "5D", start: [1, 2, 3, 5, 6].map((x) => ({ x, y: 0 })), moves: [] });
  await press(page, "Suggest a move");
  await advice(page).toContain("Try (4,0)");
  await clickAt(page, 4, 0);
  const letter = await page.locator(".chooser .advised").innerText();
  await page.locator(".chooser .button:not(.advised)").first().hover();
  await countOf(page, ".chooser .favoured:not(.advised)").toBe(1);
  expect(await page.locator(".choices .advised text").textContent()).toBe(letter);
  await advice(page).toContain(`The computer suggests ${letter}.`);
});

test("Stop works while the computer's script loads, and a failure to load does not outlive a success", async () => {
  const page = await openPage(await hostFiles(), { tolerate: /ERR_FAILED/ });
  const held = [];
  await page.route("**/computer.js", (route) => held.push(route));
  await press(page, "Play on");
  await expect.poll(() => held.length).toBe(1);
  await press(page, "Stop");
  await button(page, "Suggest a move").waitFor();
  await focused(page).toMatch(/^Board/);

  await press(page, "Play on");
  await held[0].abort();
  await page.unrouteAll();
  await textOf(page, ".notice").toContain("computer.js could not be loaded");
  await page.getByLabel("Target score").fill("30");
  await page.keyboard.press("Enter");
  await advice(page).toMatch(/^Target reached/);
  await countOf(page, ".notice").toBe(0);
});

test("the keyboard keeps a place through Play on, Stop, Keep it and Back", async () => {
  const page = await openPage();
  for (const answer of ["Back to my game", "Keep it"]) {
    await button(page, "Play on").press("Enter");
    await focused(page).toBe("Stop");
    await figure(page, "record").toBeGreaterThan(20);
    await page.keyboard.press("Enter");
    await focused(page).toBe("Keep it");
    await button(page, answer).press("Enter");
    await focused(page).toMatch(/^Board/);
  }
  await button(page, "Undo all").press("Enter");
  await figure(page, "score").toBe(0);
  await focused(page).toBe("Undo all");
});
