import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";
import { MODULES } from "./build-kernel.ts";

const OUT = "dist/lib";
/** Where `tsconfig.library.json` puts the declarations. */
const DECLARATIONS = ".cache/declarations";
const IMPORTED_PATH = /(?<=^(?:import|export) [^;]*? from "|import\(")[^"]+/gm;

/**
 * Builds what `import "krechy"` gives into `dist/lib`, from the kernels in `dist/wasm`: modules for Node and browsers
 * alike, and their types.
 */
export async function buildLibrary(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: {
      library: "library/index.ts",
      rules: "library/rules.ts",
      families: "library/families.ts",
      formats: "library/formats.ts",
      search: "library/search.ts",
    },
    // The extra entries part the code into chunks, of which a user's bundler keeps only those that it needs.
    splitting: true,
    outdir: OUT,
    bundle: true,
    format: "esm",
    platform: "browser",
    target: "es2022",
    plugins: [kernelsAsScripts()],
    metafile: true,
    logLevel: "warning",
  });
  await writeFile(`${OUT}/package.json`, '{ "type": "module", "sideEffects": false }\n');
  const tsc = spawn(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.library.json"], {
    stdio: "inherit",
  });
  const [status] = await once(tsc, "exit");
  if (status !== 0) throw new Error("the library's types do not compile");
  await copyDeclarations("library/index.d.ts");
  await writeFile(`${OUT}/library.d.ts`, 'export * from "./types/library/index.js";\n');
  return metafile;
}

/** Each kernel becomes a script that is imported when it is first needed. Any bundler can follow that unaided. */
function kernelsAsScripts(): Plugin {
  const writeScripts = async (): Promise<{ contents: string }> => {
    await mkdir(`${OUT}/kernels`, { recursive: true });
    for (const name of MODULES) {
      const base64 = await readFile(`dist/wasm/${name}.wasm`, "base64");
      await writeFile(`${OUT}/kernels/${name}.js`, `export default "${base64}";\n`);
    }
    return {
      contents: `export default { ${MODULES.map((name) => `"${name}": () => import("./kernels/${name}.js")`)} };`,
    };
  };
  return {
    name: "kernels",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^krechy:kernels$/ }, ({ path }) => ({ path, namespace: "kernels" }));
      onResolve({ filter: /./, namespace: "kernels" }, ({ path }) => ({ path, external: true }));
      onLoad({ filter: /./, namespace: "kernels" }, writeScripts);
    },
  };
}

/** Takes only the files that the entry leads to. They may name no other package, since users have none of ours. */
async function copyDeclarations(entry: string): Promise<void> {
  const files = new Set([entry]);
  for (const file of files) {
    const text = await readFile(join(DECLARATIONS, file), "utf8");
    for (const path of text.match(IMPORTED_PATH) ?? []) {
      if (!path.startsWith(".")) {
        throw new Error(
          `the library's types reach "${path}" through ${file}; write that type out in a file without it`,
        );
      }
      files.add(join(dirname(file), path.replace(/\.ts$/, ".d.ts")));
    }
    await mkdir(dirname(join(OUT, "types", file)), { recursive: true });
    await writeFile(
      join(OUT, "types", file),
      text.replace(IMPORTED_PATH, (path) => path.replace(/\.ts$/, ".js")),
    );
  }
}
