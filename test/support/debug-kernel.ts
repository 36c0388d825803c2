/** The kernel's debug build, which throws when an assertion or an audit fails. */
import { Kernel } from "@krechy/kernel";
import { loopOf, moduleOf, SEARCHES, VARIANTS } from "@krechy/shared";
import { binaryOf } from "../../scripts/build-kernel.ts";

const modules = {};

function debugKernel(variant) {
  // A string of AssemblyScript is UTF-16, and follows its length in bytes.
  const read = (address) => {
    const { buffer } = kernel.loaded.wasm.memory;
    return Buffer.from(buffer, address, new DataView(buffer).getUint32(address - 4, true)).toString("utf16le");
  };
  const abort = (message, file, line) => {
    throw new Error(`${read(file)}:${line}: it should hold that ${read(message)}`);
  };
  const kernel = new Kernel(variant, (name) => modules[name], { env: { abort } });
  return kernel;
}

/** A new one for each variant, which can run these searches. */
export async function debugKernels(searches = SEARCHES.filter((search) => !loopOf(search).folder)) {
  for (const search of searches) modules[moduleOf(search)] ??= new WebAssembly.Module(await binaryOf(search, true));
  return Object.fromEntries(VARIANTS.map((variant) => [variant, debugKernel(variant)]));
}

/** Plants a fault in a running search: flips bits in a word of a table, which `debug.ts` exports. */
export function spoil({ wasm }, table, word, bits) {
  new Uint32Array(wasm.memory.buffer, wasm[table].value)[word] ^= bits;
}
