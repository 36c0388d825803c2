/** The manual's recipes for service managers, as printed. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";

const manual = readFileSync(new URL("../docs/guests.md", import.meta.url), "utf8");
const recipe = (language) => manual.split(`\`\`\`${language}\n`)[1].split("```")[0];

test("under Kubernetes no service's name becomes a KRECHY_ variable", () => {
  expect(parse(recipe("yaml")).spec.template.spec.enableServiceLinks).toBe(false);
});

test("under systemd a worker yields to the other slices", () => {
  expect(recipe("ini").split("[Service]")[1].split("\n")).toEqual(
    expect.arrayContaining(["Slice=-.slice", "CPUWeight=idle"]),
  );
});
