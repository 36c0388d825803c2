import { expect, test } from "vitest";
import { getJson, pausedFarm } from "./support/farm.ts";
import { advice, expectAccessible, figure, goTo, openPage, playDots, press, textOf } from "./support/page.ts";

test("a figure is picked or typed, played with a best of its own, and hunted on the farm", async () => {
  const url = await pausedFarm();
  const page = await openPage(url);
  const start = page.getByLabel("Start", { exact: true });
  await start.selectOption("square");
  await playDots(page, [4, 0]);
  await figure(page, "personal-best").toBe(1);
  await expectAccessible(page);
  await press(page, "Start from a file");
  await page.locator("dialog textarea").fill("1111\n1000\n");
  await page.locator("dialog button[type=submit]").click();
  await press(page, "Replace it");
  await figure(page, "open").toBe(2);
  await textOf(page, "[data-figure=personal-best]").toBe("–");

  await page.getByLabel("Variant").selectOption("5T#");
  await page.getByLabel("Number of dots").fill("6");
  await advice(page).toContain("5 of 6. Add 1 more dot");

  await goTo(page, "Watch");
  await press(page, "New hunt");
  await page.locator("dialog").getByLabel("Start", { exact: true }).selectOption("pipe");
  await page.getByLabel("Target score").fill("50");
  await page.locator("dialog button[type=submit]").click();
  await textOf(page, ".best h2").toContain("5T from the pipe");
  await textOf(page, ".best-games").toContain("166 (Gillioz)");
  expect(await getJson(`${url}/api/hunts/2`)).toMatchObject({ figure: "pipe" });
});
