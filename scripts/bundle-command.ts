import { type BuildOptions, build, type Metafile } from "esbuild";

const FOR_NODE = {
  outdir: "dist/bin",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: ["@photostructure/sqlite"],
  // Bundled CommonJS packages still use `require` for Node's own modules, and ask where they are.
  banner: { js: 'import { createRequire as __cr } from "node:module"; const require = __cr(import.meta.url);' },
  define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

/** Bundles the `krechy` command into `dist/bin`. For a quick start, each command and the threads load only their own code. */
export async function bundleCommand(): Promise<Metafile[]> {
  const command = await build({ ...FOR_NODE, entryPoints: { krechy: "cli/src/main.ts" }, splitting: true });
  const thread = await build({
    ...FOR_NODE,
    entryPoints: {
      thread: "worker/src/thread.ts",
      card: "worker/src/card-process.ts",
      "side-tasks": "coordinator/src/http/side-tasks.ts",
    },
  });
  return [command.metafile, thread.metafile];
}
