/** Is this game new? Its family, its symmetry, and another game laid over it. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { familyId, halfTurnOf, readGame, transformGame, writeGame } from "../../shared/src/index.ts";
import { addressOf, pausedFarm } from "./support/farm.ts";
import {
  advice,
  button,
  countOf,
  expectAccessible,
  FROM_DISK,
  figure,
  OLYMPIAD_EXAMPLE,
  openPage,
  PHONE,
  paste,
  press,
  textOf,
} from "./support/page.ts";

const { game: TEN } = readGame(OLYMPIAD_EXAMPLE);
const first = (count) => ({ ...TEN, moves: TEN.moves.slice(0, count) });
const tally = (page) => expect.poll(() => page.locator(".tally tbody td").allInnerTexts());

async function compareWithText(page, text) {
  await press(page, "Compare with another game");
  await page.getByLabel("Or paste").fill(text);
  await press(page, "Open the text");
}

test("Replay names a game's family and whose it is, and measures a symmetric game against its record", async () => {
  const page = await openPage();
  await paste(page, OLYMPIAD_EXAMPLE);
  await textOf(page, ".family").toBe(`${familyId(TEN)}\nNo record family that we know of`);
  await countOf(page, ".symmetry").toBe(0);
  await page.getByRole("button", { name: "4D · 35 moves" }).click();
  await textOf(page, ".family").toContain("That of the 35 by Hyyrö and Poranen (2007)");
  await paste(page, readFileSync(new URL("../../records/krechy-5T-free-209.txt", import.meta.url), "utf8"));
  await textOf(page, ".family").toContain("found by Krechy; we know of no published game in it");

  const moves = first(2).moves.flatMap((move) => [move, halfTurnOf(move, TEN)]);
  await paste(page, writeGame({ ...TEN, moves }, "krechy"));
  await textOf(page, ".symmetry").toMatch(/^The game is symmetric.* 132 moves short of 136.*Quist/);
});

test("a text or a game from the shelf is laid over the replayed game, and a faulty one is refused", async () => {
  const page = await openPage(FROM_DISK, { ...PHONE, viewport: { width: 320, height: 640 } });
  await paste(page, OLYMPIAD_EXAMPLE);
  await compareWithText(page, `${OLYMPIAD_EXAMPLE}0 0 0 0 0 4`);
  await textOf(page, ".notice").toMatch(/^No game was opened. Move 11/);
  await compareWithText(page, writeGame(transformGame(TEN, 5), "krechy"));
  await advice(page).toContain("The same game");
  await tally(page).toEqual(["46", "10", "0", "0", "0", "0"]);

  await press(page, "Compare with another game");
  await expectAccessible(page);
  await page.getByRole("button", { name: "5D · 82 moves" }).click();
  await advice(page).toBe("Two different families.");
  await page.reload();
  await advice(page).toBe("Two different families.");
  await textOf(page, "section:last-child h2").toBe("B: Found by Krechy · 82 moves");
  await press(page, "Polski");
  await expectAccessible(page);
  await press(page, "Odtwórz grę B");
  await figure(page, "move").toBe(82);
});

test("two stored games are compared at an address that survives a reload", async () => {
  const page = await openPage(`${await pausedFarm([TEN], [transformGame(first(7), 3)])}/#game/1`, { tolerate: /404/ });
  await button(page, "Submit the game").waitFor();
  for (const id of ["999999", "2"]) {
    await press(page, "Compare with another game");
    await page.getByLabel("The number of a game").fill(id);
    await page.keyboard.press("Enter");
    if (id !== "2") await textOf(page, ".notice").toContain("999999");
  }
  await addressOf(page).toBe("#compare/1/2");
  await page.reload();
  await tally(page).toEqual(["43", "7", "3", "3", "0", "0"]);
  // Each line is a stroke with two bars.
  expect((await page.locator(".paper .onlyA .lines").getAttribute("d")).match(/M/g)).toHaveLength(3 * 3);
  await press(page, "Replay B");
  await addressOf(page).toBe("#game/2");
  await figure(page, "move").toBe(7);
});
