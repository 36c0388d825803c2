import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "./support/krechy.ts";

const FOLDERS = ["shared", "kernel", "worker", "coordinator", "web", "cli", "library", "scripts"];
const CHECKOUT_SCRIPT = new URL("../scripts/checkout.js", import.meta.url);

test.each([
  ["library", true],
  ["docs", false],
])("a change in %s calls for a new build: %s", (changed, isStale) => {
  const cwd = scratchFolder();
  for (const folder of [...FOLDERS, "docs", "dist"]) mkdirSync(join(cwd, folder));
  for (const file of ["package.json", "dist/.built", `${changed}/a.ts`]) writeFileSync(join(cwd, file), "{}");
  writeFileSync(join(cwd, "npm.cjs"), 'require("node:fs").mkdirSync("dist/anew")');
  const now = Date.now() / 1000;
  utimesSync(join(cwd, "dist/.built"), now, now + 10);
  utimesSync(join(cwd, changed, "a.ts"), now, now + 20);
  const code = `import("${CHECKOUT_SCRIPT}").then(({ buildIfStale }) => buildIfStale())`;
  execFileSync(process.execPath, ["--eval", code], { cwd, env: { npm_execpath: "npm.cjs" } });
  expect(readdirSync(join(cwd, "dist")).includes("anew")).toBe(isStale);
});
