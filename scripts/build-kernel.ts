/** Puts a release module for every search into `dist/wasm`. They take most of a build, so unchanged ones are kept. */
import { createHash } from "node:crypto";
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { loopOf, moduleOf, SEARCHES } from "../shared/src/protocol/versions.ts";
import { RULES, type Variant } from "../shared/src/rules/variant.ts";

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

/** What a module is compiled from. */
interface Source {
  readonly variant: Variant;
  readonly folder?: string;
}

/** By the module's name. */
const SOURCES: ReadonlyMap<string, Source> = new Map(
  SEARCHES.map((search) => [moduleOf(search), { variant: search.variant, folder: loopOf(search).folder }]),
);

export const MODULES: readonly string[] = [...SOURCES.keys()];

export async function buildKernel(): Promise<void> {
  for (const folder of [CACHE, "dist/wasm"]) await mkdir(folder, { recursive: true });
  for (const [name, source] of SOURCES) {
    if (!(await isKept(name, source).catch(() => false))) await makeModule(name, source);
    await copyFile(`${CACHE}/${name}.wasm`, `dist/wasm/${name}.wasm`);
  }
}

async function isKept(name: string, source: Source): Promise<boolean> {
  const { files, fingerprint }: Recipe = JSON.parse(await readFile(`${CACHE}/${name}.json`, "utf8"));
  return fingerprint === (await fingerprintOf(source, [...files, `${CACHE}/${name}.wasm`]));
}

async function makeModule(name: string, source: Source): Promise<void> {
  // Loading the compilers takes a second.
  const { compile, optimize } = await import("./compile-kernel.ts");
  const files = [...TOOLS];
  const edit = (text: string, path: string): string => {
    files.push(path);
    return text;
  };
  const binary = await compile(source.variant, { folder: source.folder, edit });
  await writeFile(`${CACHE}/${name}.wasm`, optimize(binary));
  const recipe: Recipe = { files, fingerprint: await fingerprintOf(source, [...files, `${CACHE}/${name}.wasm`]) };
  await writeFile(`${CACHE}/${name}.json`, JSON.stringify(recipe));
}

async function fingerprintOf({ variant }: Source, files: readonly string[]): Promise<string> {
  const hash = createHash("sha256").update(JSON.stringify(RULES[variant]));
  for (const file of files) hash.update(await readFile(file));
  return hash.digest("hex");
}
