/** What Watch shows of proofs and counts. */
import { expect, test } from "vitest";
import { checkCertificate } from "../../cli/src/checker/checker.mjs";
import { readProofReport } from "../../shared/src/index.ts";
import { FOUND_TEXT } from "../support/farm.ts";
import { krechy } from "../support/krechy.ts";
import { pausedFarm, postJson } from "./support/farm.ts";
import { downloadBy, expectAccessible, openPage, press, textOf } from "./support/page.ts";

test("a proof says what it has settled and gives its report, and a count shows its table", async () => {
  const url = await pausedFarm();
  await postJson(`${url}/api/hunts`, {
    strategy: "prove",
    from: FOUND_TEXT,
    prefix: 130,
    settings: { certificate: 1 },
  });
  await postJson(`${url}/api/hunts`, { strategy: "count", depth: 5 });
  const page = await openPage(`${url}/#hunt/2`);
  await textOf(page, ".hunt-findings").toMatch(/^Nothing beats 172 from move 130\.\s+Nothing is left to search\./);
  const { bytes } = await downloadBy(page, () => press(page, "Save the report"));
  expect(readProofReport(JSON.parse(String(bytes)))).toMatchObject({ prefix: 130, score: 172 });
  const certificate = await downloadBy(page, () => page.getByRole("link", { name: /^Save the certificate/ }).click());
  expect(await checkCertificate([certificate.bytes])).toMatchObject({ prefix: 130, bound: 172 });

  await page.goto(`${url}/#hunt/3`);
  await textOf(page, ".counts tr:last-child:has(td)").toMatch(/^5\s+105,596\s+13,247$/);
  const [saved, bFile] = [
    await downloadBy(page, () => press(page, "Save the report")),
    await downloadBy(page, () => press(page, "Save as an OEIS b-file")),
  ];
  expect(JSON.parse(saved.bytes)).toMatchObject({ format: "krechy-count", upToSymmetry: [4, 56, 428, 2741, 13247] });
  expect(bFile.bytes.toString()).toMatch(/^0 1\n1 4\n.*\n5 13247\n$/s);
  const { stdout } = await krechy(["farm", "report", /\d+/.exec(saved.name)[0], "--url", url]);
  expect(stdout).toBe(saved.bytes.toString());
  expect(await page.locator(".best").count(), "a count has no best game").toBe(0);
  await expectAccessible(page);
  await press(page, "Polski");
  await textOf(page, ".counts tr:last-child:has(td)").toMatch(/^5\s+105\s596\s+13\s247$/);
});
