import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bestKnownScore, familyId, readGame, writeGame, writeTranscript } from "../../shared/src/index.ts";
import { addressOf, getJson, holdBack, hunt, huntRow, pausedFarm, postJson } from "./support/farm.ts";
import { freeGame } from "./support/free-games.ts";
import {
  button,
  countOf,
  downloadBy,
  expectAccessible,
  figure,
  goTo,
  MARKUP,
  OLYMPIAD_EXAMPLE,
  openPage,
  PHONE,
  paste,
  playDots,
  press,
  textOf,
} from "./support/page.ts";

const RECORD = join(import.meta.dirname, "../fixtures/found-172.txt");

function ownRecords(pattern) {
  const folder = join(import.meta.dirname, "../../records");
  const names = readdirSync(folder).filter((name) => pattern.test(name) && name.endsWith(".txt"));
  return names.map((name) => readGame(readFileSync(join(folder, name))).game);
}

test("a real hunt is watched, paused and resumed, and its record is downloaded and replayed", async () => {
  const { url } = await hunt(["--strategy", "random"]);
  const page = await openPage(url);
  await playDots(page, [0, 2]);
  await goTo(page, "Watch");
  await figure(page, "best").toBeGreaterThan(80);
  await textOf(page, "[data-figure=rate]").toMatch(/^[\d.]+[KM]$/);
  await textOf(page, ".state.working").toBe("working");
  await page.getByRole("heading", { name: "Games of finished jobs, by score" }).waitFor();
  await page.getByRole("img", { name: /^Scores from \d+ to \d+/ }).waitFor();

  await press(page, "Pause hunt 1");
  await huntRow(page, 1).toContain("paused");
  await countOf(page, ".state.working").toBe(0);
  const { score } = await getJson(`${url}/api/hunts/1`);
  await figure(page, "best").toBe(score);
  await countOf(page, ".best .paper text").toBe(score);
  await textOf(page, ".best .provenance").toMatch(/^found by the farm\s+game\s\d+ · hunt 1 · random play · seed\s1/);
  await page.getByRole("img", { name: new RegExp(`^${score} after .* the record is 178`) }).waitFor();
  const { bytes } = await downloadBy(page, () => page.getByRole("link", { name: "Download the record" }).click());
  expect(readGame(bytes)).toMatchObject({ legal: true, game: { moves: { length: score } } });
  await expectAccessible(page);

  await textOf(page, ".gallery b").toBe(String(score));
  await page.locator(".gallery a").first().click();
  await figure(page, "move").toBe(score);
  await goTo(page, "Watch");
  await press(page, "Resume hunt 1");
  await huntRow(page, 1).toMatch(/running|waiting/);
  await goTo(page, "Play");
  await figure(page, "score").toBe(1);
});

test("a position goes to the farm as a hunt, which asks once for the token and before it is stopped", async () => {
  const token = "correct-horse-battery-staple";
  const { url } = await hunt(["--strategy", "random", "--token", token, "--public"]);
  const page = await openPage(url, { tolerate: /status of 401/ });
  await page.getByLabel("Variant").selectOption("5D");
  await playDots(page, [-1, 6], [2, 7]);
  await press(page, "Hunt on the farm");
  await page.getByRole("dialog").getByLabel("Search").selectOption("random");
  await page.getByLabel("Time in minutes").fill("90");
  await press(page, "Start the hunt");
  await page.getByLabel("Token", { exact: true }).fill("guess");
  await press(page, "Send");
  await textOf(page, "dialog .problem").toContain("not the token");
  await page.getByLabel("Token", { exact: true }).fill(token);
  await press(page, "Send");
  await textOf(page, ".notice").toContain("Hunt 2 has started");
  expect(await getJson(`${url}/api/hunts/2`)).toMatchObject({
    variant: "5D",
    strategy: "random",
    prefix: 2,
    time: 5400,
  });

  await goTo(page, "Watch");
  await textOf(page, ".best .tag").toBe("derived from a given position");
  await press(page, "Pause hunt 1");
  await press(page, "Stop hunt 2");
  await press(page, "Stop the hunt");
  await huntRow(page, 2).toContain("stopped");
  await press(page, "New hunt");
  await page.getByRole("dialog").getByLabel("Variant").selectOption("4D");
  await page.getByLabel("Target score").fill("30");
  await press(page, "Start the hunt");
  await huntRow(page, 3).toContain("reached its target");
  await textOf(page, ".best h2").toBe("Best game of hunt 3 · 4D");
});

test("a game that was given is shown as an import, and markup in its metadata stays text", async () => {
  const { url } = await hunt(["--warm", RECORD, "--seed", 2]);
  await postJson(`${url}/api/hunts/1/pause`);
  const page = await openPage(url, { ...PHONE, colorScheme: "dark" });
  await paste(page, writeGame(readGame(OLYMPIAD_EXAMPLE).game, "msr", { author: MARKUP }));
  await press(page, "Submit the game");
  await textOf(page, ".notice").toMatch(/stored it as imported game \d+/);
  await press(page, "Submit the game");
  await textOf(page, ".notice").toContain("has this game already");
  await goTo(page, "Watch");
  await expect.poll(() => page.locator(".gallery li").last().innerText()).toContain(MARKUP);
  await textOf(page, ".best .tag").toMatch(/imported|derived/);
  await countOf(page, ".tag.found, img, #injected").toBe(0);
  await expectAccessible(page);
});

test("a free variant has its own gallery, families, download and record", async () => {
  const games = [8, 9, 10].map((stray) => freeGame("5D#", { stray, mostMoves: stray === 8 ? 11 : 12 }));
  const url = await pausedFarm([games[0], { origin: "found" }], [games[1], { origin: "found" }]);
  const page = await openPage(`${url}/#variant=5D%23&game=${encodeURIComponent(writeGame(games[2], "krechy"))}`);
  await press(page, "Submit the game");
  await textOf(page, ".notice").toContain("stored it");
  await goTo(page, "Watch");
  await page.getByLabel("Variant").selectOption("5D#");
  await textOf(page, ".families .row").toMatch(/^12\s+2 families\s+11\s+1 family\s*$/);
  await countOf(page, ".gallery li").toBe(3);
  await page.getByText("102 (Bartsch, 2010)").waitFor();
  expect(await page.locator(".downloads a").allInnerTexts()).toEqual(["Download the record (5D#)", "SVG", "PNG"]);
  const { bytes } = await downloadBy(page, () => page.getByRole("link", { name: "Download the record" }).click());
  expect(readGame(bytes, { variant: "5D#" }).game).toEqual(games[1]);
  await expectAccessible(page);
  await page.getByLabel("Variant").selectOption("5D");
  await countOf(page, ".gallery li, .families, .banner").toBe(0);
});

test("a hunt from a free start keeps it, and a hunt that chooses its own takes the archive search", async () => {
  const page = await openPage(await pausedFarm());
  const dialog = page.getByRole("dialog");
  const order = async () => {
    await page.getByLabel("Target score").last().fill("30");
    const [request] = await Promise.all([page.waitForRequest("**/api/hunts"), press(page, "Start the hunt")]);
    return request.postDataJSON();
  };
  await page.getByLabel("Variant").selectOption("5T#");
  await press(page, "Play from these dots");
  await press(page, "Hunt on the farm");
  await dialog.getByLabel("Search").selectOption("random");
  expect(await order()).toMatchObject({ variant: "5T#", strategy: "random", from: expect.stringContaining("start:") });
  await goTo(page, "Watch");
  await page.getByRole("img", { name: /the record is 190/ }).waitFor();

  await press(page, "New hunt");
  await dialog.getByLabel("Search").selectOption("backtrack");
  await dialog.getByLabel("Variant").selectOption("5D#");
  await expect.poll(() => dialog.getByLabel("Search").locator("option").allInnerTexts()).toEqual(["archive search"]);
  expect(await order()).toEqual({ variant: "5D#", strategy: "archive", target: 30, settings: {} });
  await textOf(page, ".best h2").toBe("Best game of hunt 3 · 5D#");
  await page.getByRole("img", { name: /the record is 102/ }).waitFor();
});

test("a record of the farm's own is announced beside the player's game", async () => {
  const found = freeGame("5T#");
  const url = await pausedFarm([found, { origin: "found" }]);
  const page = await openPage(url, PHONE);
  await playDots(page, [0, 2]);
  // No fixture can beat the best that we know of, so the farm's answer is made up.
  const [{ id: gameId, createdAt: foundAt }] = await getJson(`${url}/api/games?variant=5T%23`);
  const known = bestKnownScore({ variant: "5T#" });
  const record = { gameId, variant: "5T#", figure: "36-dots", symmetric: false, score: known + 1, known, foundAt };
  await page.route("**/api/records", (route) => route.fulfill({ json: [record] }));
  await page.reload();
  await textOf(page, ".banner h2").toBe(`A new record: ${known + 1} moves in 5T#`);
  await textOf(page, ".banner p").toBe(
    `The best published score that we know of is 190 (Boyer, 2013). Krechy comes with a game of ${known}.`,
  );
  await figure(page, "score").toBe(1);
  await expectAccessible(page);
  const { bytes } = await downloadBy(page, () => page.getByRole("link", { name: "Download the game" }).click());
  expect(readGame(bytes, { variant: "5T#" }).game).toEqual(found);
  await countOf(page, ".banner").toBe(1);
  await page.getByRole("link", { name: "Replay it" }).click();
  await figure(page, "move").toBe(found.moves.length);
  await press(page, "Show this only under Watch");
  await countOf(page, ".banner").toBe(0);
  await goTo(page, "Watch");
  await countOf(page, ".banner").toBe(1);
  await goTo(page, "Play");
  await figure(page, "score").toBe(1);
});

test("the families of a score are browsed, replayed and compared, and symmetric games have their own record", async () => {
  const games = ownRecords(/^krechy-5T-178/);
  const url = await pausedFarm(...games.map((game) => [game, {}]));
  await postJson(`${url}/api/hunts`, { symmetric: true, target: 40 });
  const page = await openPage(`${url}/#hunt/2`);
  await page.getByText("symmetric score that we know of is 136 (Quist, 2008)").waitFor();
  await huntRow(page, 2).toContain("reached its target");
  const { score } = await getJson(`${url}/api/hunts/2`);
  await textOf(page, ".gallery li").toMatch(new RegExp(`^${score}\\s+symmetric 5T`));
  const { bytes } = await downloadBy(page, () => page.getByRole("link", { name: "Download the record" }).click());
  expect(readGame(bytes).game.moves).toHaveLength(score);

  await page.getByLabel("Only symmetric").uncheck();
  await press(page, `178 ${games.length} families`);
  await countOf(page, ".pairing").toBe(games.length);
  expect(await page.locator(".gallery code").allInnerTexts()).toEqual(games.map((game) => familyId(game)));
  await textOf(page, ".gallery li:has-text('320e9d0bebd2') em").toBe("of Rosin (2011)");
  await expectAccessible(page);
  await page.locator(".gallery a").nth(2).click();
  await addressOf(page).toMatch(/^#game\/3\b/);
  await page.goBack();
  await button(page, "Compare").nth(1).click();
  await page
    .getByRole("button", { name: /^Compare with game\s2$/ })
    .last()
    .click();
  await addressOf(page).toBe(`#compare/2/${games.length}`);
  await page.goBack();
  await page.getByLabel("Families of the score").fill("177");
  await page.getByText("No game of 177 moves is stored.").waitFor();
});

test("every stored game has an address with its provenance, and the imports are listed page by page", async () => {
  const { game } = readGame(readFileSync(RECORD));
  const opening = (length) => ({ ...game, moves: game.moves.slice(0, length) });
  const url = await pausedFarm(...Array.from({ length: 13 }, (_, index) => [opening(150 + index), {}]));
  const page = await openPage(url, { tolerate: /status of 404/ });
  const submissions = [];
  page.on("request", (request) => request.method() === "POST" && submissions.push(request.url()));
  await paste(page, writeGame(opening(5), "msr", { author: "Ola" }));
  await button(page, "Submit the game").dblclick({ delay: 80 });
  await textOf(page, ".notice").toContain("stored it");
  await page.getByRole("link", { name: /^Open it on the farm/ }).click();
  const [{ id }] = await getJson(`${url}/api/games?origin=imported&sort=newest`);
  await textOf(page, ".provenance").toMatch(new RegExp(`^imported\\s+game\\s${id} · Ola`));
  expect(submissions).toHaveLength(1);
  await page.reload();
  await textOf(page, ".provenance").toContain("Ola");
  await addressOf(page).toMatch(new RegExp(`^#game/${id}\\b`));
  await figure(page, "score").toBe(5);

  await goTo(page, "Watch");
  await countOf(page, ".best-games li").toBe(12);
  await press(page, "List the imported games");
  const scores = () => expect.poll(async () => (await page.locator(".imports li b").allInnerTexts()).join(" "));
  await scores().toBe("5 162 161 160 159 158 157 156 155 154 153 152");
  await press(page, "Older");
  await scores().toBe("151 150");
  expect(await button(page, "Older").isDisabled()).toBe(true);
  await page.locator(".imports li a").last().click();
  await figure(page, "score").toBe(150);
  await page.goBack();
  await page.getByRole("heading", { name: "Workers" }).waitFor();

  await page.goto(`${url}/#game/999999`);
  await textOf(page, ".notice").toContain("no game 999999");
  await page.goto(`${url}/#hunt/77`);
  await textOf(page, ".problem").toContain("no hunt 77");
});

test("the best board has its provenance though the gallery lacks it, and the gallery follows the hunt", async () => {
  const { game } = readGame(readFileSync(RECORD));
  const longer = Array.from({ length: 12 }, (_, index) => [{ ...game, moves: game.moves.slice(0, 160 + index) }, {}]);
  const url = await pausedFarm(...longer);
  const from = writeTranscript({ ...game, moves: game.moves.slice(0, 3) });
  await postJson(`${url}/api/hunts`, { strategy: "random", from, target: 30, seed: 5 });
  await postJson(`${url}/api/hunts`, { strategy: "random", variant: "4D", target: 20 });
  const page = await openPage(`${url}/#hunt/2`);
  await textOf(page, ".best .provenance").toMatch(
    /^derived from a given position\s+game\s\d+ · hunt 2.* random play · seed\s5/,
  );
  await countOf(page, ".gallery .tag.imported").toBe(12);

  await page.getByLabel("Variant").selectOption("5D");
  await page.locator(".entry", { hasText: "Hunt 3" }).click();
  await page.reload();
  await textOf(page, ".best h2").toBe("Best game of hunt 3 · 4D");
  await page.getByLabel("Variant").selectOption("5D");
  // While the answer for one variant is late, the games of another must not stand in for it.
  const release = await holdBack(page, /api\/games\?variant=5T/);
  await page.getByLabel("Variant").selectOption("4D");
  await textOf(page, ".downloads a").toBe("Download the record (4D)");
  await page.locator(".entry", { hasText: "Hunt 2" }).click();
  await textOf(page, ".best h2").toBe("Best game of hunt 2 · 5T");
  expect(await page.locator(".gallery li, .downloads").count()).toBe(0);
  release();
  const { bytes } = await downloadBy(page, () => page.getByRole("link", { name: "Download the record (5T)" }).click());
  expect(readGame(bytes).game.moves).toHaveLength(171);
  await addressOf(page).toBe("#hunt/2");
});
