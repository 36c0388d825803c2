import { cp, rm, writeFile } from "node:fs/promises";
import { buildKernel } from "./build-kernel.ts";
import { buildLibrary } from "./build-library.ts";
import { buildPage } from "./build-page.ts";
import { bundleCommand } from "./bundle-command.ts";
import { copyPictureAssets } from "./copy-picture-assets.ts";
import { writeLicenses } from "./write-licenses.ts";

await rm("dist", { recursive: true, force: true });
const kernel = buildKernel();
const [command, library] = await Promise.all([
  bundleCommand(),
  kernel.then(buildLibrary),
  kernel.then(buildPage),
  copyPictureAssets(),
  cp("kernel/wgsl", "dist/wgsl", { recursive: true }),
  cp("cli/src/checker/checker.mjs", "dist/checker.mjs"),
]);
await writeLicenses([...command, library]);
// Written last, so that an interrupted build is never taken for a whole one.
await writeFile("dist/.built", "");
