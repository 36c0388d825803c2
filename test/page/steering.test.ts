/** Starting, pausing, stopping and resuming hunts from the page. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS, LIMIT_NAMES } from "../../shared/src/index.ts";
import { startKrechy } from "../support/krechy.ts";
import { addressOf, emptyFarm, getJson, holdBack, huntRow, pausedFarm, postJson } from "./support/farm.ts";
import { button, countOf, expectAccessible, MARKUP, openPage, PHONE, paste, press, textOf } from "./support/page.ts";

const order = (page) => expect.poll(async () => (await page.locator("a.entry b").allInnerTexts()).join(", "));
const FOUND = readFileSync(new URL("../fixtures/found-172.txt", import.meta.url), "utf8");
const stateOf = (url, id) => expect.poll(async () => (await getJson(`${url}/api/hunts/${id}`)).state);

test("running hunts come first, and the watched one stays in view when it is paused, stopped or resumed", async () => {
  const { url } = await emptyFarm();
  for (const variant of ["5T", "5D", "4T"]) await postJson(`${url}/api/hunts`, { variant });
  const page = await openPage(`${url}/#watch`);
  await order(page).toBe("Hunt 3, Hunt 2, Hunt 1");
  await postJson(`${url}/api/hunts/3/pause`);
  await order(page).toBe("Hunt 2, Hunt 1, Hunt 3");
  await textOf(page, ".best h2").toBe("Best game of hunt 3 · 4T");

  await button(page, "Pause hunt 2").dblclick({ delay: 120 });
  await huntRow(page, 2).toContain("paused");
  await order(page).toBe("Hunt 2, Hunt 1, Hunt 3");
  await page.mouse.move(0, 0);
  await order(page).toBe("Hunt 1, Hunt 3, Hunt 2");
  await press(page, "Stop hunt 3");
  await press(page, "Stop the hunt");
  await page.mouse.move(0, 0);
  await order(page).toBe("Hunt 1, Hunt 2, Hunt 3");
  expect((await getJson(`${url}/api/hunts`)).map(({ id, state }) => `${id} ${state}`).sort()).toEqual([
    "1 running",
    "2 paused",
    "3 finished",
  ]);
  await expect.poll(() => page.evaluate(() => document.activeElement.tagName)).not.toBe("BODY");
  await addressOf(page).toBe("#hunt/3");
  await page.reload();
  await textOf(page, ".best h2").toBe("Best game of hunt 3 · 4T");
  await press(page, "Resume hunt 3");
  await page.mouse.move(0, 0);
  await order(page).toBe("Hunt 3, Hunt 1, Hunt 2");
});

test("the form sets every limit and setting, and the hunt's line repeats them with its warnings", async () => {
  const { url } = await emptyFarm();
  const page = await openPage(`${url}/#watch`);
  await press(page, "New hunt");
  await page.getByText("More settings").click();
  await countOf(page, "dialog input").toBe(
    LIMIT_NAMES.length + Object.keys(DEFAULT_SETTINGS).length + ["symmetric", "name", "seed", "weight"].length,
  );
  const typed = { "Target score": 150, "Time in minutes": 90, "Thread minutes": 2, "Move budget": 5e9, Seed: 7 };
  for (const [label, value] of Object.entries({ ...typed, Temperature: 11, Patience: 1e9 }))
    await page.getByLabel(label).fill(String(value));
  await expectAccessible(page);
  await page.getByText("More settings").click();
  await press(page, "Start the hunt");
  await page.getByLabel("Temperature").fill("0.25");
  await press(page, "Start the hunt");
  await huntRow(page, 1).toMatch(
    /temperature 0.25 · patience 1,000,000,000 · score 0\s\/\s150 · time .*1\sh\s30\smin · thread time 0\ss\s\/\s2\smin · moves 0\s\/\s5B\s+This patience is never reached/,
  );
  expect(await getJson(`${url}/api/hunts/1`)).toMatchObject({
    target: 150,
    time: 5400,
    threadTime: 120,
    maxMoves: 5e9,
    seed: 7,
    settings: { temperature: 0.25, patience: 1e9 },
  });

  await press(page, "New hunt");
  await page.getByText("More settings").click();
  await page.getByLabel("Temperature").fill("2");
  await page.getByLabel("Search", { exact: true }).selectOption("backtrack");
  await countOf(page, "dialog input").toBe(LIMIT_NAMES.length + ["name", "weight", "audit"].length);
  await page.getByLabel("Audits in %").fill("20");
  await press(page, "Start the hunt");
  await huntRow(page, 2).toContain("backtracking");
  expect(await getJson(`${url}/api/hunts/2`)).toMatchObject({ audit: 0.2, settings: {} });
});

test("a hunt is named, weighed and freed of a limit without waking, and deleted only after a question", async () => {
  const { url } = await emptyFarm();
  await postJson(`${url}/api/hunts`, { variant: "4D", target: 30, time: 100 });
  await postJson(`${url}/api/hunts`, { variant: "5D" });
  await postJson(`${url}/api/hunts/1/pause`);
  // News of the deletion can make the page ask for the hunt before the answer has come.
  const page = await openPage(`${url}/#hunt/1`, { ...PHONE, tolerate: /status of 404/ });
  await press(page, "Edit hunt 1");
  const name = MARKUP.slice(-15);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Weight").fill("2.5");
  await page.getByLabel("Target score").fill("");
  await postJson(`${url}/api/hunts/1/set`, { maxMoves: 7000 });
  await expectAccessible(page);
  await press(page, "Save the changes");
  await huntRow(page, 1).toMatch(/^Hunt 1: <b id=injected> paused.*weight 2.5/s);
  const changed = { state: "paused", name, weight: 2.5, target: null, time: 100, maxMoves: 7000 };
  expect(await getJson(`${url}/api/hunts/1`)).toMatchObject(changed);

  await press(page, "Edit hunt 1");
  await press(page, "Delete this hunt…");
  await page.getByRole("dialog", { name: "Delete hunt 1?" }).getByRole("button", { name: "Cancel" }).click();
  await stateOf(url, 1).toBe("paused");
  await press(page, "Delete this hunt…");
  await press(page, "Delete the hunt");
  await order(page).toBe("Hunt 2");
  await addressOf(page).toBe("#watch");
  await textOf(page, ".best h2").toBe("Best game of hunt 2 · 5D");
  expect((await getJson(`${url}/api/hunts`)).map(({ id }) => id)).toEqual([2]);
});

test("a guest is invited, is credited by name for its work and its finds, and loses its link", async () => {
  const { url } = await emptyFarm();
  const page = await openPage(`${url}/#watch`);
  await press(page, "Invite a guest");
  await page.getByLabel("Guest's name").fill("Class 4b");
  await press(page, "Make the link");
  startKrechy(["worker", "--join", await page.getByLabel("Link", { exact: true }).inputValue(), "--threads", 1]);
  await press(page, "Close");

  await press(page, "New hunt");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Variant").selectOption("5D");
  await dialog.getByLabel("half turn").check();
  await page.getByLabel("Target score").fill("50");
  await press(page, "Start the hunt");
  await huntRow(page, 1).toMatch(/reached its target\s+symmetric 5D/);
  await page.getByRole("img", { name: /the record is 68/ }).waitFor();
  const { score } = await getJson(`${url}/api/hunts/1`);
  await textOf(page, ".credits li").toMatch(new RegExp(`^Class 4b guest.*finds?, the longest ${score} in 5D`, "s"));
  await textOf(page, ".guests li").toContain("lends 1 of up to 64 threads");
  await expectAccessible(page);

  await press(page, "Revoke the link of Class 4b");
  await press(page, "Revoke");
  await countOf(page, ".guests li").toBe(0);
  expect(await getJson(`${url}/api/guests`)).toEqual([]);
});

test("a hunt that has reached a limit is resumed with a higher one", async () => {
  const url = await pausedFarm();
  await postJson(`${url}/api/hunts`, { variant: "4D", strategy: "random", maxMoves: 1000, time: "1h" });
  const page = await openPage(`${url}/#hunt/2`, PHONE);
  await huntRow(page, 2).toContain("budget spent");
  await press(page, "Resume hunt 2");
  await press(page, "Resume the hunt");
  await countOf(page, "dialog input:invalid").toBe(1);
  await expectAccessible(page);
  await page.getByLabel("Move budget").fill("200000");
  await press(page, "Resume the hunt");
  await huntRow(page, 2).toMatch(/budget spent.*\/\s200K/s);
  const { moves, time } = await getJson(`${url}/api/hunts/2`);
  expect([moves >= 200_000, time]).toEqual([true, 3600]);
});

test("Cancel takes back a slow start", async () => {
  const { url } = await emptyFarm();
  const page = await openPage(url);
  const release = await holdBack(page, "**/api/hunts");
  await press(page, "Hunt on the farm");
  await press(page, "Start the hunt");
  await page.getByText("Waiting for the farm").waitFor();
  await press(page, "Cancel");
  release();
  await textOf(page, ".notice").toContain("Cancelled");
  await stateOf(url, 1).toBe("finished");
});

test("a refusal is worded in the page's language, and does not outlive the next try", async () => {
  const { url } = await emptyFarm();
  await Promise.all(Array.from({ length: 64 }, () => postJson(`${url}/api/hunts`)));
  const page = await openPage(`${url}/#watch`, { tolerate: /status of 409/ });
  await press(page, "New hunt");
  await press(page, "Start the hunt");
  await textOf(page, "dialog .problem").toMatch(/^The farm refused: 64 hunts are running already/);
  await press(page, "Cancel");
  await press(page, "Polski");
  await press(page, "Nowe polowanie");
  await press(page, "Rozpocznij");
  await textOf(page, "dialog .problem").toMatch(/^Farma odmówiła: .*limitu \(64\)/);
  await postJson(`${url}/api/hunts/1/stop`);
  const release = await holdBack(page, "**/api/hunts");
  await press(page, "Rozpocznij");
  await countOf(page, "dialog .problem").toBe(0);
  release();
  await addressOf(page).toBe("#hunt/65");
});

test("Cancel leaves a hunt as it was, though the farm has carried out a slow Resume or Edit", async () => {
  const url = await pausedFarm();
  await postJson(`${url}/api/hunts`, { variant: "4D", strategy: "random", maxMoves: 1000 });
  await stateOf(url, 2).toBe("finished");
  await postJson(`${url}/api/hunts/1/resume`);
  await expect.poll(async () => (await getJson(`${url}/api/hunts/1`)).moves).toBeGreaterThan(0);
  await postJson(`${url}/api/hunts/1/pause`);
  await postJson(`${url}/api/hunts/1/set`, { maxMoves: 1 });
  const page = await openPage(`${url}/#hunt/2`);
  const cancelLate = async (id, opener, budget, action) => {
    const { state, stoppedBy, maxMoves } = await getJson(`${url}/api/hunts/${id}`);
    const release = await holdBack(page, `**/api/hunts/${id}/*`);
    await press(page, `${opener} hunt ${id}`);
    await page.getByLabel("Move budget").fill(String(budget));
    await press(page, action);
    await page.getByText("Waiting for the farm").waitFor();
    await press(page, "Cancel");
    release();
    await textOf(page, ".notice").toContain(`changed hunt ${id}, and has undone that`);
    expect(await getJson(`${url}/api/hunts/${id}`)).toMatchObject({ state, stoppedBy, maxMoves });
  };
  await cancelLate(2, "Resume", 1e12, "Resume the hunt");
  await cancelLate(1, "Resume", 1e12, "Resume the hunt");
  await postJson(`${url}/api/hunts/2/resume`, { maxMoves: null });
  await huntRow(page, 2).toMatch(/running|waiting/);
  await cancelLate(2, "Edit", 1, "Save the changes");
});

test("a proof from a game has its ending to beat, and may go backwards", async () => {
  const { url } = await emptyFarm();
  const page = await openPage(url);
  const dialog = page.getByRole("dialog");
  const start = async () => {
    const [request] = await Promise.all([page.waitForRequest("**/api/hunts"), press(page, "Start the hunt")]);
    return [request.postDataJSON().prefix, await (await request.response()).json()];
  };
  await paste(page, FOUND);
  await press(page, "Hunt on the farm");
  await textOf(page, "dialog p").toMatch(/no move left.*nothing beats 172/);
  await expectAccessible(page);
  expect(await start()).toMatchObject([undefined, { strategy: "prove", score: 172 }]);

  await page.getByRole("slider").fill("140");
  await press(page, "Hunt on the farm");
  for (const strategy of ["prove", "backtrack"]) {
    await dialog.getByLabel("Search").selectOption(strategy);
    await textOf(page, "dialog p").toContain("beat this game's 172");
    expect(await start()).toMatchObject([140, { strategy, prefix: 140, score: 172 }]);
    await press(page, "Hunt on the farm");
  }

  await dialog.getByLabel("Search").selectOption("prove");
  await dialog.getByLabel("Go backwards").check();
  expect(await start()).toMatchObject([undefined, { score: 172 }]);
  expect(await getJson(`${url}/api/games?sort=newest`)).toMatchObject([{ score: 172 }]);
});

test("a name's link is replaced only after a question, and a shown link says when it is revoked", async () => {
  const { url } = await emptyFarm();
  await postJson(`${url}/api/guests`, { name: "Ada" });
  const guests = () => getJson(`${url}/api/guests`);
  const before = await guests();
  const page = await openPage(`${url}/#watch`);
  await press(page, "Invite a guest");
  await page.getByLabel("Guest's name").fill("Ada ");
  await press(page, "Make the link");
  await page.getByRole("dialog", { name: "Replace the link of Ada?" }).getByRole("button", { name: "Cancel" }).click();
  expect(await guests()).toEqual(before);
  await press(page, "Make the link");
  await press(page, "Replace the link");
  await page.getByLabel("Link", { exact: true }).waitFor();
  expect(await guests()).not.toEqual(before);
  await postJson(`${url}/api/guests/revoke`, { name: "Ada" });
  await textOf(page, "dialog .problem").toBe("The link of Ada no longer works.");
  await countOf(page, ".guests li").toBe(0);
});
