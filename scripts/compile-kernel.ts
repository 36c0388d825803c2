/** From AssemblyScript to one WebAssembly module. */
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { main as asc } from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { RULES, type Variant } from "../shared/src/rules/variant.ts";

/** Helpers up to this many instructions are inlined: the engine in Node 20 inlines nothing by itself. */
const INLINE_SIZE = 120;

/** What a module is compiled from. */
export interface Source {
  readonly variant: Variant;
  /** The files whose exports are the module's. */
  readonly entries: readonly string[];
  /** Keeps the assertions and audits. The module then imports `env.abort`, which it calls when one fails. */
  readonly debug: boolean;
}

/** An optimised module, and every file that went into it. */
export async function compile({ variant, entries, debug }: Source): Promise<{ binary: Uint8Array; files: string[] }> {
  const { length, touching } = RULES[variant];
  const rules = ["--use", `LINE_LENGTH=${length}`, "--use", `LINE_REACH=${length - (touching ? 2 : 1)}`];
  const checks = debug ? ["--use", "DEBUG=1"] : ["--use", "DEBUG=0", "--noAssert", "--use", "abort="];
  const flags = ["--enable", "simd", "--runtime", "stub", "--outFile", "kernel.wasm"];
  let binary: Uint8Array = new Uint8Array();
  const files: string[] = [];
  const { error } = await asc([...entries, ...rules, ...checks, ...flags], {
    stderr: process.stderr,
    // The compiler tries several paths for each import, and takes null for "not there".
    readFile: (name, base) =>
      readFile(resolve(base, name), "utf8").then(
        (text) => {
          files.push(join(base, name));
          return text;
        },
        () => null,
      ),
    writeFile: (_name, contents) => {
      binary = contents as Uint8Array;
    },
  });
  if (error) throw error;
  return { binary: optimize(binary), files };
}

function optimize(binary: Uint8Array): Uint8Array {
  const module = binaryen.readBinary(binary);
  const { BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, SignExt, SIMD128 } = binaryen.Features;
  module.setFeatures(BulkMemory | BulkMemoryOpt | MutableGlobals | NontrappingFPToInt | SignExt | SIMD128);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(INLINE_SIZE);
  module.optimize();
  module.optimize();
  return module.emitBinary();
}
