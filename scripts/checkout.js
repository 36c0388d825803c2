// The state of this checkout. Plain JavaScript with no dependencies, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const SOURCE_FOLDERS = ["shared", "kernel", "worker", "coordinator", "web", "cli", "library", "scripts"];
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.base.json", "tsconfig.library.json"];

export const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** npm only warns of a Node outside `engines`, and then leaves out binaries that the build needs. */
export function checkNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const ranges = [...manifest.engines.node.matchAll(/(\^|>=)(\d+)\.(\d+)/g)];
  const fits = ranges.some(([, kind, lowMajor, lowMinor]) =>
    major === Number(lowMajor) ? minor >= Number(lowMinor) : kind === ">=" && major > Number(lowMajor),
  );
  if (fits) return;
  const names = ranges.map(([, kind, lowMajor, lowMinor]) =>
    kind === "^" ? `${lowMajor}.x from ${lowMajor}.${lowMinor}` : `${lowMajor}.${lowMinor} or later`,
  );
  console.error(
    `error: Krechy needs Node ${names.join(", or ")}, and this is ${process.versions.node}; see https://nodejs.org`,
  );
  process.exit(1);
}

/** @type {(path: string) => number} */
export const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * A folder's own time tells of a deleted file.
 * @type {(folder: string) => number}
 */
const lastChangeIn = (folder) =>
  Math.max(
    modifiedAt(folder),
    ...readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => name !== "node_modules" && !name.includes(".test."))
      .map((entry) => (entry.isDirectory() ? lastChangeIn : modifiedAt)(join(folder, entry.name))),
  );

/**
 * Runs the npm that runs us, on this checkout even during a global install, and exits if it fails.
 * Going by its script needs no shell, which `npm.cmd` on Windows would.
 * @type {(...words: string[]) => void}
 */
export const npm = (...words) => {
  const command = [String(process.env.npm_execpath), ...words, "--global=false", "--location=project"];
  // Standard output is kept for the results of the command that follows.
  const { status } = spawnSync(process.execPath, command, { stdio: [0, 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
};

/**
 * No package needs its install script, and an audit would hold up the first game.
 * @type {(...words: string[]) => void}
 */
export const installTools = (...words) =>
  npm(...words, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error");

export function buildIfStale() {
  const lastChange = Math.max(...SOURCE_FOLDERS.map(lastChangeIn), ...SETTINGS.map(modifiedAt));
  if (modifiedAt("dist/.built") < lastChange) npm("run", "--silent", "build");
}
