import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { satisfies } from "semver";
import { expect, test } from "vitest";
import { CHECKOUT } from "./installer.ts";

function runAs(version, code) {
  const script = `Object.defineProperty(process.versions, "node", { value: "${version}" }); ${code}`;
  return spawnSync(process.execPath, ["--input-type=module", "--eval", script], { cwd: CHECKOUT, encoding: "utf8" });
}

test.each(["18.20.8", "20.18.3", "21.7.3", "22.0.0", "22.11.0"])("Node %s is refused in one line", (version) => {
  for (const script of ["set-up", "prepare"]) {
    expect(runAs(version, `await import("./scripts/${script}.js")`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(`^error: .*20.x from 20.19, or 22.12 or later, and this is ${version};.*\n$`),
    });
  }
});

const PROMISED = ["20.19.0", "20.20.2", "22.12.0", "24.0.0", "26.10.0"];

test.each(PROMISED)("Node %s is accepted", (version) => {
  expect(runAs(version, '(await import("./scripts/checkout.js")).checkNode()')).toMatchObject({
    status: 0,
    stderr: "",
  });
});

test.each(PROMISED)("no package warns of Node %s", (version) => {
  const packages = ["package-lock.json", "test/references/package-lock.json"].flatMap((file) =>
    Object.entries(JSON.parse(readFileSync(join(CHECKOUT, file), "utf8")).packages),
  );
  const unfit = packages.filter(([, { engines, optional }]) => !optional && !satisfies(version, engines?.node ?? "*"));
  expect(unfit.map(([name, { engines }]) => `${name} ${engines.node}`)).toEqual([]);
});
