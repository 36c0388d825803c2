import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { binaryOf, MODULES } from "../../scripts/build-kernel.ts";
import { compile } from "../../scripts/compile-kernel.ts";
import { debugKernels, spoil } from "../../test/support/debug-kernel.ts";
import { scratchFolder } from "../../test/support/krechy.ts";
import { coldJob } from "./kernel.ts";

/** A table has a word for each track: 32 rows, as many columns, and as many diagonals of each kind. */
const [FAR_ROW, FAR_DIAGONAL, FAR_POINT] = [20, 96 + 9, 1 << 20];
const KEY_WORD = 2;

test.each([
  ["archive", "a line that no move has drawn", ["MOVABLE", FAR_ROW, FAR_POINT], "lines are those of the moves"],
  ["archive", "a dot that no move has made", ["DOTS", FAR_ROW, FAR_POINT], "the dots are those of the start"],
  ["archive", "a wrong key", ["CURRENT", KEY_WORD, 1], "the key is that of the dots"],
  ["archive", "a reserve with no dots", ["RESERVES", FAR_ROW, FAR_POINT], "the reserves are those of the dots"],
  ["archive", "a starting dot that is gone", ["BASE_DOTS", 0, 0b1111 << 3], "a line needs no dot of a later move"],
  [
    "backtrack",
    "a start closed by no line",
    ["OPEN", FAR_ROW, FAR_POINT],
    "the open starts are those that no fixed line",
  ],
  ["random", "a dot on one diagonal only", ["BASE_DOTS", FAR_DIAGONAL, FAR_POINT], "the dots are those of the start"],
])("the audit of the %s search notices %s", async (strategy, _, fault, caught) => {
  const job = coldJob("5T", strategy, 1, 200_000);
  const search = (await debugKernels([job]))["5T"].start(job);
  search.run(2000, 1000);
  spoil(search, ...fault);
  expect(() => search.step()).toThrow(caught);
});

const releaseOf = (name) => readFileSync(new URL(`../../dist/wasm/${name}.wasm`, import.meta.url));

test("no release has an assertion or an audit in it", async () => {
  const holdsAssertions = (binary) => Buffer.from(binary).includes(Buffer.from("kernel/assembly/", "utf16le"));
  expect(holdsAssertions(await binaryOf({ strategy: "archive", variant: "5T" }, true))).toBe(true);
  expect(MODULES.filter((name) => holdsAssertions(releaseOf(name)))).toEqual([]);
});

test("the release of 5T is byte for byte what it would be with no assertion and no audit in its source", async () => {
  const folder = scratchFolder();
  cpSync("kernel/assembly", folder, { recursive: true });
  const stripped = readdirSync(folder, { recursive: true }).filter((name) => {
    if (!name.endsWith(".ts")) return false;
    const source = readFileSync(join(folder, name), "utf8");
    const bare = source.replaceAll(/^ *(if \(DEBUG\b|assert\().*;$/gm, "");
    writeFileSync(join(folder, name), bare);
    return bare !== source;
  });
  expect(stripped).toContain("backtrack.ts");
  const { binary } = await compile({ variant: "5T", entries: [join(folder, "index.ts")], debug: false });
  expect(releaseOf("5T").equals(binary)).toBe(true);
});
