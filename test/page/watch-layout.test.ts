/** Watch stays still under the pointer, and whole on a phone. */
import { expect, test } from "vitest";
import { emptyFarm, huntRow, pausedFarm, postJson } from "./support/farm.ts";
import { button, countOf, expectAccessible, openPage, PHONE, press, textOf } from "./support/page.ts";

test("a row's button stays under the pointer, whatever comes and goes above it", async () => {
  const { url } = await emptyFarm();
  for (const variant of ["5T", "5D"]) await postJson(`${url}/api/hunts`, { variant });
  const page = await openPage(`${url}/#hunt/1`, { viewport: { width: 1280, height: 1400 } });
  const stop = button(page, "Stop hunt 1");
  await textOf(page, ".problem").toContain("no worker");
  await stop.hover();
  const { y } = await stop.boundingBox();
  const expectInPlace = async () => expect(Math.abs((await stop.boundingBox()).y - y)).toBeLessThan(1.5);

  for (const id of [1, 2]) await postJson(`${url}/api/hunts/${id}/pause`);
  await countOf(page, ".problem").toBe(0);
  await expectInPlace();
  await postJson(`${url}/api/hunts`);
  await huntRow(page, 3).toContain("not being searched");
  await expectInPlace();
  await postJson(`${url}/api/hunts/2/delete`);
  await countOf(page, "a.entry").toBe(2);
  await expectInPlace();
});

test("on a phone a count says what it has counted, Edit covers nothing, and a long list offers its rest", async () => {
  const url = await pausedFarm();
  await postJson(`${url}/api/hunts`, { strategy: "count", depth: 6, name: "A name that takes more than one line" });
  for (let n = 0; n < 7; n++) await postJson(`${url}/api/hunts`, { strategy: "random", maxMoves: 1 });
  const page = await openPage(`${url}/#hunt/2`, PHONE);
  await textOf(page, ".progress h2").toMatch(/^A name .* · Count of hunt 2 · 5T to depth 6$/);
  await textOf(page, ".progress .figures > div").toMatch(/Positions after 6 moves/);
  await textOf(page, "[data-figure=count]").toBe(await page.locator(".counts td:nth-of-type(1)").last().innerText());
  const boxOf = (selector) => page.locator(`.progress ${selector}`).first().boundingBox();
  const [edit, title, figures] = await Promise.all([".edit", "h2", ".figures"].map(boxOf));
  expect([title.x + title.width <= edit.x, edit.y + edit.height <= figures.y]).toEqual([true, true]);

  await countOf(page, "a.entry").toBe(7);
  await press(page, "Show all 9");
  await countOf(page, "a.entry").toBe(9);
  expect(
    await page
      .locator(".ledger")
      .first()
      .evaluate((list) => list.scrollHeight - list.clientHeight),
  ).toBe(0);
  await expectAccessible(page);
});

test.each(["en", "pl"])("on a phone the time labels of a long hunt do not touch (%s)", async (locale) => {
  const url = await pausedFarm();
  const page = await openPage(url, { ...PHONE, locale });
  await page.route("**/api/hunts/1", async (route) => {
    const history = [1, 3e7].map((seconds) => ({
      seconds,
      score: 50,
      games: 1,
      moves: 1,
      positions: 1,
      threadSeconds: 1,
    }));
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), history } });
  });
  await page.evaluate(() => {
    const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.clearRect = function (...args) {
      this.canvas.labels = [];
      clearRect.apply(this, args);
    };
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      const half = this.measureText(text).width / 2;
      if (text && this.textAlign === "center") this.canvas.labels.push([x - half, x + half]);
      fillText.call(this, text, x, y);
    };
    location.hash = "#hunt/1";
  });
  const labels = () =>
    page
      .locator(".chart canvas")
      .first()
      .evaluate(({ labels = [], width }) => ({ labels, width }));
  await expect.poll(async () => (await labels()).labels.length).toBeGreaterThan(2);
  const drawn = await labels();
  const edges = [0, ...drawn.labels.flat(), drawn.width];
  expect(edges).toEqual(edges.toSorted((a, b) => a - b));
});
