import { expect, test } from "vitest";
import { gameKey, readGame, writeGame } from "../../shared/src/index.ts";
import { FOUR, FREE_GAME, LITERAL_GAME } from "../support/sample-games.ts";
import { pausedFarm } from "./support/farm.ts";
import {
  button,
  countOf,
  downloadBy,
  expectAccessible,
  FROM_DISK,
  figure,
  goTo,
  MARKUP,
  OLYMPIAD_EXAMPLE,
  openFile,
  openPage,
  PHONE,
  paste,
  pixelOf,
  playDots,
  press,
  save,
  shareLink,
  textOf,
} from "./support/page.ts";

const { game } = readGame(OLYMPIAD_EXAMPLE);
const SUBMIT = "Submit the game";
const WRONG_AT_MOVE_8 = OLYMPIAD_EXAMPLE.replace("7 2  9 4 5 0", "7 0  3 0 7 0");

test("a game is saved in every format, and as a picture", async () => {
  const page = await openPage();
  await openFile(page, "example.txt", OLYMPIAD_EXAMPLE);
  await figure(page, "score").toBe(10);
  for (const [title, format] of [
    ["Pentasol", "pentasol"],
    ["MSR", "msr"],
    ["Compact MSR", "ms1"],
    ["Pack", "pack"],
  ]) {
    const reading = readGame((await save(page, title)).bytes);
    expect([reading.format, gameKey(reading.game)]).toEqual([format, gameKey(game)]);
  }
  expect(String((await save(page, "Text board")).bytes)).toBe(writeGame(game, "text"));
  const svg = String((await save(page, "SVG")).bytes);
  expect(svg).toBe(writeGame(game, "svg"));
  const { bytes: png } = await save(page, "PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 2 * svg.match(/width="(\d+)"/)[1]]);
});

test("a format that cannot hold the game is not offered", async () => {
  const page = await openPage();
  await page.getByLabel("Variant").selectOption("4T");
  await press(page, "Save");
  await expect.poll(() => page.locator("dialog button:disabled code").allInnerTexts()).toEqual([".psol", ".pack"]);
});

test("a link holds the game and its variant, and leaves the reader's own game alone", async () => {
  const sender = await openPage();
  await sender.getByLabel("Variant").selectOption("5D");
  await playDots(sender, [-1, 6], [2, 7]);
  const link = await shareLink(sender);

  const reader = await openPage();
  await playDots(reader, [0, 2]);
  await reader.goto(link);
  await figure(reader, "move").toBe(2);
  await reader.reload();
  await textOf(reader, ".facts").toContain("5D");
  await reader.goBack();
  await figure(reader, "personal-best").toBe(1);
  await figure(reader, "score").toBe(1);
  await paste(reader, link);
  await figure(reader, "move").toBe(2);

  await reader.goto(link.slice(0, -20));
  await textOf(reader, ".notice").toContain("damaged or cut short");
});

test("a link also holds a start other than the cross", async () => {
  const sender = await openPage();
  const text = "start: 0 0 1 0 2 0 3 0\n4 0 0 0 4 0\n";
  await paste(sender, text);
  const reader = await openPage(await shareLink(sender));
  expect(String((await save(reader, "Olympiad")).bytes)).toBe(text);
});

test("a dropped file opens, and its metadata stays text", async () => {
  const page = await openPage();
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [`${MARKUP}.json`, writeGame(game, "msr", { author: MARKUP, source: "javascript:alert(1)" })],
  );
  await page.dispatchEvent(".paper", "drop", { dataTransfer });
  await textOf(page, ".facts").toContain(MARKUP);
  await textOf(page, "section h2").toBe(`${MARKUP}.json`);
  await countOf(page, "img, #injected, main a").toBe(0);
  expect(readGame((await save(page, "MSR")).bytes).metadata.author).toBe(MARKUP);
});

test("a bad file shows the board at its first wrong move, with the cause in either language", async () => {
  const page = await openPage();
  await openFile(page, "bad.txt", WRONG_AT_MOVE_8);
  await textOf(page, "section h2").toBe("bad.txt");
  await page.reload();
  await textOf(page, "section h2").toBe("bad.txt");
  await textOf(page, ".problem").toMatch(/Move 8.*overlaps the line of move 7/);
  await figure(page, "move").toBe(7);
  expect(await page.locator(".ghost.wrong .dashes").getAttribute("d")).toBe("M120 0L280 0");
  await press(page, "Polski");
  await textOf(page, ".problem").toContain("Ruch 8, wiersz 8: kreska nakłada się na kreskę z ruchu 7.");
});

test("the view makes room for a far wrong dot, or says that it cannot", async () => {
  const page = await openPage(FROM_DISK, PHONE);
  await paste(page, `${FOUR}\n44 3 0 3 4 3`);
  await figure(page, "move").toBe(4);
  const [x] = await pixelOf(page, 44, 3);
  expect(x).toBeLessThan(PHONE.viewport.width - 10);
  await textOf(page, ".problem").not.toContain("too far out");
  await paste(page, `${FOUR}\n4444 3 0 3 4 3`);
  await textOf(page, ".problem").toContain("too far out");
});

test("a link opens with the punctuation that a chat program left on it", async () => {
  const page = await openPage();
  for (const shared of [game, FREE_GAME]) {
    await paste(page, writeGame(shared, "krechy"));
    const link = await shareLink(page);
    for (const open of [() => page.goto(`${link}).`), () => paste(page, `<${link}>,`)]) {
      await paste(page, FOUR);
      await figure(page, "move").toBe(4);
      await open();
      await figure(page, "move").toBe(shared.moves.length);
      await countOf(page, ".problem, .file-note").toBe(0);
    }
  }
});

test("what is no game at all is refused by name, and the board stays", async () => {
  const page = await openPage();
  await playDots(page, [0, 2]);
  await openFile(page, "photo.png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]));
  await textOf(page, ".notice").toMatch(/^photo.png was not opened.*a picture \(PNG\)/);
  await openFile(page, "huge.txt", "1 ".repeat(2_000_000));
  await textOf(page, ".notice").toMatch(/^huge.txt was not opened.*1 MB/);
  await figure(page, "score").toBe(1);
});

test("both languages name a wrong move in the file's own coordinates, and no flag", async () => {
  const page = await openPage();
  await paste(page, `${FOUR}\n0 0 0 0 4 0`);
  await textOf(page, ".problem").toContain("no dot at (1,0).");
  await press(page, "Polski");
  await textOf(page, ".problem").toContain("w punkcie (1,0) nie ma kropki.");
  await press(page, "English");
  await paste(page, LITERAL_GAME);
  await textOf(page, ".problem").toMatch(/is not on the line[^-]*$/);
  await press(page, "Read as 5T+");
  await figure(page, "score").toBe(9);
  await countOf(page, ".problem").toBe(0);
});

test("a typing slip shows the moves before it, and no error outlives its file", async () => {
  const page = await openPage();
  await paste(page, WRONG_AT_MOVE_8);
  await press(page, "Open");
  await page.getByLabel("Or paste").fill("0 2 0 2 0 6\n2 2 oops 4 4 0");
  await press(page, "Open the text");
  await textOf(page, ".problem").toMatch(/cannot be read to its end. Line 2.*oops/);
  await figure(page, "move").toBe(1);
  await paste(page, "Dear reader");
  await textOf(page, ".notice").toContain("No game was opened");
  await countOf(page, ".problem").toBe(0);
  await paste(page, OLYMPIAD_EXAMPLE);
  await countOf(page, ".problem, .notice").toBe(0);
});

test("the legal beginning of a bad file leaves the page only when the user says so", async () => {
  const page = await openPage(await pausedFarm());
  await button(page, SUBMIT).waitFor();
  await paste(page, WRONG_AT_MOVE_8);
  await figure(page, "move").toBe(7);
  expect([await button(page, "Share").isDisabled(), await button(page, "Save").isDisabled()]).toEqual([true, true]);
  expect([await button(page, SUBMIT).count(), new URL(page.url()).hash]).toEqual([0, "#replay"]);
  await expectAccessible(page);
  await press(page, "Keep only 7 moves");
  await button(page, SUBMIT).waitFor();
  expect(readGame(new URLSearchParams(new URL(await shareLink(page)).hash).get("game")).game.moves).toHaveLength(7);
});

test("the reader's warnings show: a cut pack, a wrong score, and a cut link even after a reload", async () => {
  const page = await openPage();
  await paste(page, "178 JAgAA");
  await expect
    .poll(() => page.locator(".file-note").allInnerTexts())
    .toEqual([expect.stringContaining("claims a score of 178"), expect.stringContaining("copied whole")]);
  await paste(page, writeGame(FREE_GAME, "krechy"));
  await countOf(page, ".file-note").toBe(0);
  const link = await shareLink(page);
  await page.goto(link.slice(0, link.lastIndexOf("%0A")));
  await page.reload();
  await textOf(page, ".file-note").toContain("holds 11 of 12 moves");
  expect(await button(page, "Share").isDisabled()).toBe(true);
  await press(page, "Polski");
  await textOf(page, ".file-note").toContain("zawiera 11 ruchów z 12");
});

test("a game that is also legal as 5D can be read so, and its files say so", async () => {
  const page = await openPage();
  await paste(page, FOUR);
  await textOf(page, ".other-variant").toContain("Also legal as 5D.");
  await figure(page, "open").toBe(22);
  await press(page, "Read as 5D");
  await figure(page, "open").toBe(21);
  expect(readGame((await save(page, "Olympiad")).bytes).variant).toBe("5D");
  const { name, bytes } = await save(page, "SVG");
  await paste(page, OLYMPIAD_EXAMPLE);
  await countOf(page, ".other-variant").toBe(0);
  await openFile(page, name, bytes);
  await textOf(page, ".facts dd").toContain("5D");
});

test("space and arrows work without the board's focus, and the place is remembered", async () => {
  const page = await openPage();
  await openFile(page, "example.txt", OLYMPIAD_EXAMPLE);
  await figure(page, "move").toBe(10);
  await page.keyboard.press("ArrowLeft");
  await figure(page, "move").toBe(9);
  await goTo(page, "Play");
  await goTo(page, "Replay");
  await figure(page, "move").toBe(9);
  await page.keyboard.press("ArrowLeft");
  await figure(page, "move").toBe(8);
  await page.reload();
  await figure(page, "move").toBe(8);
  await page.keyboard.press("Space");
  await figure(page, "move").toBe(10);
  await page.getByRole("slider").fill("2");
  await paste(page, OLYMPIAD_EXAMPLE);
  await figure(page, "move").toBe(10);
});

test("the shelf's descriptions and a picture's words follow the language", async () => {
  const page = await openPage(`${FROM_DISK}#replay`);
  await page.getByRole("button", { name: "4T · 62 moves" }).click();
  await press(page, "Polski");
  await textOf(page, "section h2").toBe("Znalezisko programu Krechy");
  await textOf(page, ".facts").toContain("Znalezisko programu Krechy");
  await press(page, "Zapisz");
  const { bytes } = await downloadBy(page, () => page.getByRole("button", { name: /^Obraz SVG/ }).click());
  expect(String(bytes)).toMatch(/4T: 62 ruchy<\/text>\n.*Znalezisko programu Krechy<\/text>/);
  await paste(page, `Variant: 5T+\n${LITERAL_GAME}`);
  await press(page, "Zapisz");
  const board = await downloadBy(page, () => page.getByRole("button", { name: /^Plansza tekstowa/ }).click());
  expect(String(board.bytes)).toMatch(/5T\+: 9 ruchów\nRuchy, w których.*\n {2}9: kropka \(7,8\), kreska od/);
});

test("a replay has a slider and autoplay, and can be taken over at any move", async () => {
  const page = await openPage();
  await playDots(page, [10, 3]);
  await paste(page, OLYMPIAD_EXAMPLE);
  await page.getByLabel("Moves a second").selectOption("12");
  await page.getByRole("slider").fill("3");
  await countOf(page, ".paper text").toBe(3);
  await press(page, "Autoplay");
  await figure(page, "move").toBe(10);
  await button(page, "Autoplay").waitFor();
  await page.getByRole("slider").fill("5");
  await press(page, "One move back");

  await press(page, "Take over from here");
  await press(page, "Cancel");
  await goTo(page, "Play");
  await figure(page, "score").toBe(1);
  await goTo(page, "Replay");
  await page.getByRole("slider").fill("4");
  await press(page, "Take over from here");
  await press(page, "Replace it");
  await figure(page, "personal-best").toBe(1);
  await playDots(page, [10, 3]);
  await figure(page, "score").toBe(5);
  await figure(page, "personal-best").toBe(1);
});

test("the shelf holds a legal game of each variant", async () => {
  const page = await openPage(`${FROM_DISK}#replay`);
  const labels = await page.locator(".menu small").allInnerTexts();
  expect(labels.map((label) => label.split(" ")[0])).toEqual(["5T", "5D", "4T", "4D", "5T#", "5D#"]);
  await page.getByRole("button", { name: "4T · 62 moves" }).click();
  await figure(page, "move").toBe(62);
  await figure(page, "open").toBe(0);
});
