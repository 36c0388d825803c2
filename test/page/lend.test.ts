/** "Lend this computer", against a real coordinator and Redis. */
import { expect, test } from "vitest";
import { openFarm } from "../support/guests.ts";
import {
  advice,
  button,
  countOf,
  expectAccessible,
  figure,
  goTo,
  MARKUP,
  openPage,
  PHONE,
  press,
  textOf,
} from "./support/page.ts";

const TOKEN = "a-token-that-no-guest-has";
/** No job ends by itself while a test runs. */
const ENDLESS_JOBS = { archive: 1e13, random: 1e13, backtrack: 1e13 };

const linkFor = async (farm, name) => (await farm.call("api/guests", { name })).json.url;
const workerStates = (farm) => expect.poll(async () => (await farm.call("api/workers")).json.map(({ state }) => state));

async function startLending(page) {
  await page.getByLabel("Threads").selectOption("1");
  await press(page, "Start lending");
}

test("a link says what will happen, works after a click and with no timers, and credits its name", async () => {
  const farm = await openFarm({ token: TOKEN });
  farm.start({ strategy: "archive", variant: "5D" });
  const page = await openPage(await linkFor(farm, MARKUP.slice(0, 60)));
  await textOf(page, ".lend section").toMatch(/invites you, as <img.*uses power.*Nothing is running/s);
  await countOf(page, "img").toBe(0);
  expect([page.workers(), (await farm.call("api/workers")).json]).toEqual([[], []]);

  await startLending(page);
  await textOf(page, ".shift").toBe("Searching on 1 thread.");
  await advice(page).toMatch(/^Hunt 1, archive search in 5D: \d+ moves/);
  await figure(page, "lent-jobs").toBeGreaterThan(0);
  await textOf(page, ".credit").toContain("The longest find has");

  // A hidden tab's timers fire once a minute. These never do, and even an idle guest must be heard and find new work.
  await goTo(page, "Play");
  await page.evaluate(() => {
    window.realTimeout = setTimeout;
    window.setTimeout = () => 0;
  });
  await farm.call("api/hunts/1/pause", {});
  await workerStates(farm).toEqual(["idle"]);
  await farm.call("api/hunts/1/resume", {});
  await workerStates(farm).toEqual(["working"]);
  await page.evaluate("void (window.setTimeout = realTimeout)");

  await goTo(page, "Lend");
  await press(page, "Stop lending");
  await textOf(page, ".shift").toContain("Nothing is running");
  await expect.poll(() => page.workers().length).toBe(0);
  const { json: game } = await farm.call(`api/games/${farm.hunt().gameId}/details`);
  expect([game.worker, farm.heard.refused]).toEqual([MARKUP.slice(0, 60), []]);
});

test("Stop and leaving the page hand the job back, and a revoked link says so", async () => {
  const farm = await openFarm({ budgets: ENDLESS_JOBS });
  farm.start({ strategy: "random" });
  const link = await linkFor(farm, "Class 3b");
  const page = await openPage(link, { ...PHONE, viewport: { width: 320, height: 640 }, tolerate: /40[13]/ });
  await startLending(page);
  await workerStates(farm).toEqual(["working"]);
  await press(page, "Stop lending");
  await button(page, "Start lending").waitFor();
  expect(farm.hunt().threads).toBe(0);

  const tab = await page.context().newPage();
  await tab.goto(link);
  await startLending(tab);
  await expect.poll(() => farm.hunt().threads).toBe(1);
  await tab.close({ runBeforeUnload: true });
  await expect.poll(() => farm.hunt().threads).toBe(0);

  await startLending(page);
  await expect.poll(() => farm.hunt().threads).toBe(1);
  await press(page, "Polski");
  await expectAccessible(page);
  await press(page, "English");
  await farm.call("api/guests/revoke", { name: "Class 3b" });
  await textOf(page, ".lend .problem").toContain("has been withdrawn");
  await expect.poll(() => page.workers().length).toBe(0);
  await page.reload();
  await textOf(page, ".lend .problem").toContain("has been withdrawn");
  await page.goto(link.slice(0, -5));
  await textOf(page, ".lend .problem").toContain("link is incomplete");
  await countOf(page, ".lend .primary").toBe(0);
});

test("an older browser lends and stays awake, and an idle tab hears what has become of its link", async () => {
  const farm = await openFarm({ budgets: ENDLESS_JOBS });
  const link = await linkFor(farm, "Ada");
  const page = await openPage(`${link}).`, { tolerate: /401/ });
  await page.addInitScript(() => {
    for (const name of ["canParse", "parse"]) Reflect.deleteProperty(URL, name);
    window.locks = [];
    navigator.wakeLock.request = async () => {
      const index = locks.push("held") - 1;
      return { release: () => locks.splice(index, 1, "released") };
    };
  });
  await page.reload();
  const locks = () => expect.poll(() => page.evaluate("locks"));
  await startLending(page);
  await locks().toEqual(["held"]);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await locks().toEqual(["held", "held"]);
  await press(page, "Stop lending");
  await locks().toEqual(["released", "released"]);

  await page.route("**/api/guest", (route) => route.continue({ headers: {} }));
  await textOf(page, ".lend .problem").toContain("drops the Authorization header");
  await page.unrouteAll();
  await farm.call("api/guests/revoke", { name: "Ada" });
  await textOf(page, ".lend .problem").toContain("has been withdrawn");

  await page.addInitScript("WebAssembly.validate = () => false");
  await page.reload();
  await textOf(page, ".lend .problem").toContain("cannot run the search");
});
