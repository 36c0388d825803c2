// Builds `dist` when npm installs a checkout, packs one, or installs from a git URL.
//
// For a git URL, npm runs `npm install` in a temporary clone and then packs that. The inner command inherits
// `--global`, so it installs no build tools, and it replaces the global package's folder with a link to the clone.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { buildIfStale, checkNode, installTools, manifest, npm } from "./checkout.js";

const { name, dependencies, optionalDependencies } = manifest;

// npm has no public sign of this. test/install would show if it changed.
const inTemporaryClone = Boolean(process.env._PACOTE_NO_PREPARE_);

/** Gives the outer command back its folder, with the dependencies that it had unpacked there. */
function undoGlobalLink() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix) return;
  const folder = join(prefix, process.platform === "win32" ? "." : "lib", "node_modules", name);
  const isLink = existsSync(folder) && lstatSync(folder).isSymbolicLink();
  if (!isLink || realpathSync(folder) !== realpathSync(".")) return;
  unlinkSync(folder);
  mkdirSync(folder);
  const packages = Object.entries({ ...dependencies, ...optionalDependencies }).map((entry) => entry.join("@"));
  npm("install", "--prefix", folder, "--no-save", "--no-package-lock", "--ignore-scripts", ...packages);
}

checkNode();
if (!existsSync("node_modules/assemblyscript")) installTools("ci");
buildIfStale();
if (inTemporaryClone) undoGlobalLink();
