import { copyFile, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, type InlineConfig, type Rolldown } from "vite";
import { MODULES } from "./build-kernel.ts";

const OUT = "dist/web";

export const OLDEST_BROWSERS = { safari: 16, chrome: 111, firefox: 121 };

/** Wraps each chunk as `web/src/ui/load-script.ts` expects it. The hash keeps an open page from loading a newer release's. */
const CHUNKS: Rolldown.OutputOptions = {
  chunkFileNames: "[name]-[hash].js",
  dynamicImportInCjs: false,
  postBanner: ({ isEntry, imports }) => {
    // Rolldown splits off its runtime if a module is imported both by `import()` and statically.
    if (isEntry && imports.length > 0) throw new Error(`the page's first script must stand alone, not on ${imports}`);
    const needs = JSON.stringify(imports.map((file) => `./${file}`));
    const chunk = `globalThis[document.currentScript.getAttribute("src")] = { imports: ${needs}, run(require, exports) {`;
    return isEntry ? "((require, exports) => {" : chunk;
  },
  postFooter: ({ isEntry }) => (isEntry ? "})((file) => krechyRequire(file), (globalThis.krechyPage = {}));" : "} };"),
};

/**
 * Builds the page into `dist/web`, from the kernels in `dist/wasm`. Its scripts are classic ones, because browsers
 * refuse modules to a page that is opened from disk.
 */
export async function buildPage(): Promise<void> {
  const license = { fileName: "licenses.md" };
  const rolldownOptions = { output: CHUNKS, preserveEntrySignatures: "allow-extension" } as const;
  await build(script("src/main.tsx", { outDir: resolve(OUT), emptyOutDir: true, license, rolldownOptions }, "cjs"));
  // Only Watch draws charts, so the first view does without this. Its style sheet keeps it among the licences.
  await copyFile("node_modules/uplot/dist/uPlot.iife.min.js", `${OUT}/uplot.js`);

  const kernels = MODULES.map(async (name) => [name, await readFile(`dist/wasm/${name}.wasm`, "base64")]);
  const define = { KERNEL_MODULES: JSON.stringify(Object.fromEntries(await Promise.all(kernels))) };
  const [thread] = (await build({ ...script("src/computer/thread.ts", { write: false }), define })) as [
    Rolldown.RolldownOutput,
  ];
  await writeFile(`${OUT}/computer.js`, `globalThis.krechyThread = ${JSON.stringify(thread.output[0].code)};\n`);
}

function script(entry: string, options: InlineConfig["build"], format: "iife" | "cjs" = "iife"): InlineConfig {
  return {
    configFile: false,
    root: "web",
    logLevel: "warn",
    build: {
      target: Object.entries(OLDEST_BROWSERS).map((entry) => entry.join("")),
      lib: { entry, name: "krechy", formats: [format], fileName: () => "page.js", cssFileName: "page" },
      ...options,
    },
  };
}
