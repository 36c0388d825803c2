/** Lending the graphics card, in a Chromium whose adapter is its software one. */
import { loadKernel } from "@krechy/kernel/node";
import { resultSchema } from "@krechy/shared";
import { expect, onTestFinished, test } from "vitest";
import { openFarm } from "../support/guests.ts";
import { skipIfMissing } from "../support/missing.ts";
import { launchChromium } from "./support/chromium.ts";
import { goTo, press, textOf } from "./support/page.ts";

test("a browser asks before it lends its card, whose batches then end as its twin's do", async () => {
  const farm = await openFarm({ budgets: { archive: 40 } });
  const browser = await skipIfMissing(launchChromium({ webgpu: true }));
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ locale: "en-US" });
  const scripts = [];
  page.on("response", async (response) => scripts.push(await response.text().catch(() => "")));
  await page.goto((await farm.call("api/guests", { name: "Ola" })).json.url);
  const offer = page.getByRole("switch", { name: /graphics card/ });
  expect(await offer.isChecked()).toBe(false);
  expect(scripts.some((text) => text.includes("workgroupBarrier"))).toBe(false);

  await offer.check();
  await page.getByLabel("Threads").selectOption("1");
  await press(page, "Start lending");
  await textOf(page, ".card-shift").toMatch(/^Graphics card: google swiftshader/);

  const batch = new Promise((resolve) =>
    page.on("request", (request) => {
      const { report } = request.postDataJSON() ?? {};
      if (report?.sender.card) resolve(report);
    }),
  );
  const orders = [];
  const submit = farm.broker.submit.bind(farm.broker);
  farm.broker.submit = (order, set) => void (orders.push(order) && submit(order, set));
  farm.start({ variant: "4D", settings: { revisits: 0 } });
  const { result } = await batch;
  farm.coordinator.steering.pause(1, "user");
  const twins = orders.filter(({ job }) => job.batch).map(({ job }) => loadKernel("4D").run(job));
  expect(twins.map((twin) => resultSchema.encode(twin))).toContainEqual(result);
  expect(farm.heard.refused).toEqual([]);

  await goTo(page, "Watch");
  await textOf(page, "main").toContain("Graphics card: google swiftshader");
});
