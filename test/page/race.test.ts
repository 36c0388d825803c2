import { expect, test } from "vitest";
import { button, expectAccessible, figure, goTo, openPage, press, readFigure, textOf } from "./support/page.ts";

test("three searches run side by side from disk, and each one's best game can be replayed", async () => {
  const page = await openPage();
  await goTo(page, "Race");
  await press(page, "Start the clock");
  for (const strategy of ["random", "backtrack", "archive"]) await figure(page, strategy).toBeGreaterThan(19);
  // On a busy machine the clock may have run out.
  await page.locator(".race .primary").evaluate((button) => button.textContent === "Stop" && button.click());
  await button(page, "Start the clock").waitFor();
  await expectAccessible(page);
  const score = await readFigure(page, "archive");
  await page.getByRole("region", { name: "Archive" }).getByRole("button").click();
  await figure(page, "score").toBe(score);
  await goTo(page, "Race");
  await press(page, "Polski");
  await textOf(page, ".race h2").toBe("Trzy metody, jeden zegar");
  expect(await readFigure(page, "archive")).toBe(score);
});
