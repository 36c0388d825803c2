/** Finds the programs that tests and benchmarks run, and unpacks those that are missing into `.cache/programs`. */
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import lockfile from "proper-lockfile";

const run = promisify(execFile);

const CACHE = fileURLToPath(new URL("../../.cache/programs", import.meta.url));
const COMPLETE = ".complete";

/** The packages that bring each command, the main one first. Debian and conda-forge name them alike. */
const PACKAGES = {
  "redis-server": ["redis-server"],
  prometheus: ["prometheus"],
  promtool: ["prometheus"],
  "docker-compose": ["docker-compose"],
  "chromium-headless-shell": ["chromium-headless-shell", "chromium-common", "fonts-dejavu-core"],
  "firefox-esr": ["firefox-esr"],
  nginx: ["nginx"],
  openssl: ["openssl"],
  prlimit: ["util-linux"],
  setpriv: ["util-linux"],
} as const;

export type Command = keyof typeof PACKAGES;
type Packages = (typeof PACKAGES)[Command];

/** Where packages put their programs. Chromium's file in `usr/bin` is a script that works only when it is installed. */
const PROGRAM_FOLDERS = ["usr/lib/chromium", "usr/bin", "usr/sbin"];

/** A system that lacks a browser may lack fonts too. */
const fontsIn = (root: string): string =>
  `<fontconfig><dir prefix="relative">usr/share/fonts</dir><cachedir>${root}</cachedir></fontconfig>`;

export interface Program {
  readonly path: string;
  /** The environment to run it in. */
  readonly env: NodeJS.ProcessEnv;
}

/** The message says what to install. */
export class MissingProgram extends Error {}

export async function obtainProgram(command: Command, cache = CACHE): Promise<Program> {
  const installed = findOnPath(command);
  if (installed) return { path: installed, env: process.env };
  const root = join(cache, PACKAGES[command][0]);
  if (!existsSync(join(root, COMPLETE))) await unpackOnce(PACKAGES[command], root);
  const libraries = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((file) => /\.so\b/.test(file));
  const folders = new Set(libraries.map((file) => dirname(join(root, file))));
  return {
    path: PROGRAM_FOLDERS.map((folder) => join(root, folder, command)).find(existsSync) ?? command,
    env: { ...process.env, LD_LIBRARY_PATH: [...folders].join(delimiter), FONTCONFIG_FILE: join(root, "fonts.conf") },
  };
}

export function findOnPath(command: string, env = process.env): string | undefined {
  const file = process.platform === "win32" ? `${command}.exe` : command;
  return (env.PATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, file))
    .find((path) => existsSync(path));
}

/** Test files run side by side: the first one unpacks, and the others wait for it. */
async function unpackOnce(packages: Packages, root: string): Promise<void> {
  mkdirSync(join(root, ".."), { recursive: true });
  const release = await lockfile.lock(root, {
    realpath: false,
    retries: { retries: 1200, factor: 1, minTimeout: 250 },
  });
  try {
    if (!existsSync(join(root, COMPLETE))) await unpack(packages, root);
  } finally {
    await release();
  }
}

async function unpack(packages: Packages, root: string): Promise<void> {
  const [name] = packages;
  const failures: string[] = [];
  // Debian 12's Compose is version 1, which cannot read the file.
  const debian = name === "docker-compose" ? [] : [fromDebian, fromDebianWithFreshLists];
  for (const source of [...debian, fromCondaForge]) {
    rmSync(root, { recursive: true, force: true });
    mkdirSync(root);
    try {
      await source(packages, root);
      writeFileSync(join(root, "fonts.conf"), fontsIn(root));
      return writeFileSync(join(root, COMPLETE), "");
    } catch (error) {
      failures.push((error as Error).message.trim());
    }
  }
  throw new MissingProgram(
    `The tests need ${name}, and could not download it. Install it with \`sudo apt-get install ${name}\`, ` +
      `or put it on the PATH.\n${[...new Set(failures)].join("\n")}`,
  );
}

/** Takes the packages and whichever of their dependencies the system lacks. It needs no root and starts no service. */
async function fromDebian(packages: Packages, root: string, aptOptions: string[] = []): Promise<void> {
  const options = { cwd: root, env: { ...process.env, LC_ALL: "C" } };
  const apt = async (...words: string[]): Promise<string> =>
    (await run("apt-get", [...aptOptions, ...words], options)).stdout;
  const plan = await apt("install", "--simulate", "--reinstall", "--no-install-recommends", ...packages);
  await apt("download", ...(plan.match(/(?<=^Inst )\S+/gm) ?? []));
  for (const file of readdirSync(root).filter((each) => each.endsWith(".deb"))) {
    await run("dpkg", ["--extract", file, "."], options);
    rmSync(join(root, file));
  }
}

/** Container images come without package lists, and old lists name files that are gone. */
async function fromDebianWithFreshLists(packages: Packages, root: string): Promise<void> {
  const lists = join(root, "lists");
  mkdirSync(join(lists, "partial"), { recursive: true });
  const aptOptions = ["-o", `Dir::State::Lists=${lists}`, "-o", `Dir::Cache=${lists}`];
  await run("apt-get", [...aptOptions, "update"]);
  await fromDebian(packages, root, aptOptions);
  rmSync(lists, { recursive: true });
}

async function fromCondaForge([name]: Packages, root: string): Promise<void> {
  const channel = ["--override-channels", "--channel", "conda-forge"];
  await run("micromamba", ["create", "--yes", "--quiet", "--prefix", join(root, "usr"), ...channel, name]);
}
