/** Puts a release module for every search into `dist/wasm`. They take most of a build, so unchanged ones are kept. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { loopOf, moduleOf, SEARCHES, type SearchName } from "../shared/src/protocol/versions.ts";
import { RULES } from "../shared/src/rules/variant.ts";
import type { Source } from "./compile-kernel.ts";

const CACHE = ".cache/wasm";

/** What every module is made with. */
const TOOLS = [
  "scripts/compile-kernel.ts",
  "node_modules/assemblyscript/package.json",
  "node_modules/binaryen/package.json",
];

interface Recipe {
  readonly files: readonly string[];
  readonly fingerprint: string;
}

export const MODULES: readonly string[] = [...new Set(SEARCHES.map((search) => moduleOf(search)))];

export async function buildKernel(): Promise<void> {
  await mkdir("dist/wasm", { recursive: true });
  for (const [name, search] of new Map(SEARCHES.map((each) => [moduleOf(each), each]))) {
    await writeFile(`dist/wasm/${name}.wasm`, await binaryOf(search));
  }
}

/** A search's module. A debug build also exports what is in its folder's `debug.ts`, by which tests plant faults. */
export async function binaryOf(search: SearchName, debug = false): Promise<Uint8Array> {
  const folder = join("kernel/assembly", loopOf(search).folder ?? "");
  const entries = ["index.ts", ...(debug ? ["debug.ts"] : [])].map((file) => join(folder, file)).filter(existsSync);
  const source: Source = { variant: search.variant, entries, debug };
  const path = `${CACHE}/${moduleOf(search)}${debug ? ".debug" : ""}`;
  return (await kept(path, source).catch(() => undefined)) ?? make(path, source);
}

async function kept(path: string, source: Source): Promise<Uint8Array | undefined> {
  const { files, fingerprint }: Recipe = JSON.parse(await readFile(`${path}.json`, "utf8"));
  const binary = await readFile(`${path}.wasm`);
  return fingerprint === (await fingerprintOf(source, files, binary)) ? binary : undefined;
}

async function make(path: string, source: Source): Promise<Uint8Array> {
  // Loading the compilers takes a second.
  const { compile } = await import("./compile-kernel.ts");
  const { binary, files } = await compile(source);
  const recipe: Recipe = { files, fingerprint: await fingerprintOf(source, files, binary) };
  await mkdir(CACHE, { recursive: true });
  await writeFile(`${path}.wasm`, binary);
  await writeFile(`${path}.json`, JSON.stringify(recipe));
  return binary;
}

/** The binary counts too, since tests side by side may find one half written. */
async function fingerprintOf(
  { variant, entries }: Source,
  files: readonly string[],
  binary: Uint8Array,
): Promise<string> {
  const hash = createHash("sha256")
    .update(JSON.stringify([RULES[variant], entries]))
    .update(binary);
  for (const file of [...TOOLS, ...files]) hash.update(await readFile(file));
  return hash.digest("hex");
}
