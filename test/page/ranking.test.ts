import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { krechy, scratchFolder } from "../support/krechy.ts";
import { FOUR, TEN } from "../support/sample-games.ts";
import {
  countOf,
  downloadBy,
  expectAccessible,
  goTo,
  hostFiles,
  MARKUP,
  openPage,
  press,
  textOf,
} from "./support/page.ts";

test("dropped files, or their folder, are ranked as the command ranks them, with no server", async () => {
  const folder = join(scratchFolder(), "3b");
  mkdirSync(folder);
  const files = { "a.txt": `Autor: ${MARKUP}\n${TEN}`, "b.txt": TEN, "c.txt": `${FOUR}\n0 0 0 0 4 0`, "d.doc": "\0" };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const page = await openPage(await hostFiles());
  const browser = await page.context().newCDPSession(page);
  const drop = async (paths) => {
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
    }
  };
  await drop([join(folder, "a.txt"), join(folder, "d.doc")]);
  await textOf(page, ".ranking [role=status]").toBe("2 files. Legal: 1. Copies of another: 0.");
  await drop([folder]);
  await textOf(page, ".ranking [role=status]").toBe("4 files. Legal: 2. Copies of another: 1.");
  await countOf(page, "img, #injected").toBe(0);
  await expectAccessible(page);

  await press(page, "c");
  await textOf(page, "section h2").toBe("c.txt");
  await goTo(page, "Ranking");
  await drop([join(folder, "a.txt"), join(folder, "b.txt")]);
  await countOf(page, "tbody tr").toBe(2);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Choose a folder")]);
  await chooser.setFiles(folder);
  await countOf(page, "tbody tr").toBe(4);
  await press(page, "Polski");
  const { bytes } = await downloadBy(page, () => press(page, "Zapisz CSV"));
  await krechy(["verify", folder, "--language", "pl", "--csv", `${folder}.csv`]);
  expect(bytes.toString()).toBe(readFileSync(`${folder}.csv`, "utf8"));
});
