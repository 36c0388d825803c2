/** The page of a farm that has a token. */
import { expect, test } from "vitest";
import { readGame } from "../../shared/src/index.ts";
import { startApi } from "../support/api-server.ts";
import { TEN } from "../support/sample-games.ts";
import { startTlsProxy } from "../support/tls-proxy.ts";
import {
  countOf,
  downloadBy,
  expectAccessible,
  goTo,
  openPage,
  PHONE,
  playDots,
  press,
  textOf,
} from "./support/page.ts";

const token = "correct-horse-battery-staple";

async function giveToken(page, text) {
  await page.getByLabel("Token", { exact: true }).fill(text);
  await press(page, "Send");
}

test("a stored game's address leads through the token to the game, and Watch then outlives a reload", async () => {
  const { url, post } = await startApi({ token });
  await post("/api/games", TEN, { authorization: `Bearer ${token}` });
  const address = `${(await startTlsProxy(url)).address}/`;
  const page = await openPage(`${address}#game/1`, { ...PHONE, ignoreHTTPSErrors: true, tolerate: /status of 401/ });
  await giveToken(page, "guess");
  await textOf(page, ".watch .problem").toContain("not the token");
  await expectAccessible(page);
  await giveToken(page, token);
  await textOf(page, ".provenance").toMatch(/^imported/);
  await countOf(page, ".notice").toBe(0);

  await goTo(page, "Watch");
  await page.reload();
  await press(page, "Polski");
  const { bytes } = await downloadBy(page, () => page.getByRole("link", { name: "SVG" }).click());
  expect([readGame(bytes).game.moves.length, String(bytes)]).toEqual([10, expect.stringContaining("10 ruchów")]);
  expect(await page.context().cookies()).toMatchObject([{ path: "/krechy/api", secure: true, httpOnly: true }]);
});

test("a token that is given for a change opens Watch too", async () => {
  const page = await openPage((await startApi({ token })).url, { tolerate: /status of 401/ });
  await playDots(page, [0, 2]);
  await press(page, "Submit the game");
  await giveToken(page, token);
  await textOf(page, ".notice").toContain("imported game 1");
  await goTo(page, "Watch");
  await countOf(page, ".gallery li").toBe(1);
});

test("behind a proxy, a farm with no token says what it lacks", async () => {
  const { address } = await startTlsProxy((await startApi()).url);
  const page = await openPage(`${address}/#watch`, { ignoreHTTPSErrors: true });
  await textOf(page, ".watch .problem").toContain("not through a proxy; start it with a token");
});
