import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readGame } from "@krechy/shared";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { figure, openPage, playDots, press } from "../page/support/page.ts";
import { FOUND_GAME } from "../support/farm.ts";
import { scratchFolder, startKrechy } from "../support/krechy.ts";
import { startRedis } from "../support/redis.ts";
import { CHECKOUT, createInstaller, run } from "./installer.ts";

const installer = await createInstaller();
// The checkout's own build has compiled the kernels, so the clones are spared that.
const [tarball, gitUrl] = await Promise.all([installer.tarball(), installer.gitUrl(".cache/wasm")]);

// All at once, since each install uses about one core.
const installs = [
  ["local", "tarball", installer.install(tarball, "local", "--ignore-scripts")],
  ["global", "tarball", installer.install(tarball, "global")],
  ["local", "git URL", installer.install(gitUrl, "local")],
  ["global", "git URL", installer.install(gitUrl, "global")],
];
const settled = Promise.allSettled(installs.map(([, , installing]) => installing));
afterAll(() => settled.then(installer.remove));

describe.each(installs)("a %s install from a %s", (scope, source, installing) => {
  let installation = null;
  beforeAll(async () => {
    installation = await installing;
  });
  const start = (...args) =>
    startKrechy(args, { bin: join(installation.packageFolder, manifest.bin.krechy), cwd: scratchFolder() });

  async function announcedUrl({ output }) {
    const address = /http:\/\/127\.0\.0\.1:\d+/;
    await expect.poll(() => output.stderr).toMatch(address);
    return address.exec(output.stderr)[0];
  }

  test("gives a command that runs", async () => {
    const { command } = installation;
    const shell = process.platform === "win32";
    expect((await run(shell ? `"${command}"` : command, ["--version"], { shell })).stdout).toContain(manifest.version);
  });

  test("hunts to a target", async () => {
    const out = join(scratchFolder(), "game.txt");
    const { code, stderr } = await start("hunt", "--no-web", "--threads", 1, "--target", 90, "--out", out).ended;
    expect(code, stderr).toBe(0);
    const { legal, game } = readGame(readFileSync(out));
    expect(legal).toBe(true);
    expect(game.moves.length).toBeGreaterThanOrEqual(90);
  });

  // The rest needs only `dist`, and the two ways to get that.
  if ((scope === "global") !== (source === "git URL")) return;

  test("serves a page on which the user and the computer play", async () => {
    const url = await announcedUrl(start("hunt", "--threads", 1, "--port", 0));
    expect((await start("farm", "pause", "--url", url).ended).code).toBe(0);
    const page = await openPage(`${url}/#play`);
    await playDots(page, [-1, 6], [2, 7]);
    await press(page, "Play on");
    await figure(page, "record").toBeGreaterThan(20);
  });

  test("runs a farm whose worker reaches a target, and draws the game", async () => {
    const redis = await startRedis();
    const flags = ["--port", 0, "--start", "--strategy", "random", "--target", 70];
    const url = await announcedUrl(start("coordinator", "--redis", redis.url, ...flags));
    start("worker", "--redis", redis.url, "--threads", 1);
    const hunt = async () => (await fetch(`${url}/api/hunts/1`)).json();
    await expect.poll(hunt).toMatchObject({ state: "finished", stoppedBy: "target" });
    const picture = join(scratchFolder(), "best.png");
    const { code, stderr } = await start("farm", "record", "--url", url, "--out", picture).ended;
    expect(code, stderr).toBe(0);
    expect(readFileSync(picture, "latin1").slice(1, 4)).toBe("PNG");
  });
});

describe("a project that has installed the tarball", () => {
  let project = null;
  beforeAll(async () => {
    project = await installs.find(([scope, source]) => scope === "local" && source === "tarball")[2];
    copyFileSync(join(project.packageFolder, "examples", "play-on.js"), join(project.folder, "play-on.js"));
  });
  const node = (...args) => run(process.execPath, args, { cwd: project.folder });
  const tsc = (...args) =>
    node(join(CHECKOUT, "node_modules/typescript/bin/tsc"), "--noEmit", "--strict", ...args).catch((failure) => ({
      stdout: failure.stdout || failure.message,
    }));

  test("imports or requires the rules, the formats and the search, and nothing else", async () => {
    const names = [
      "FIGURE_NAMES",
      "GAME_FORMATS",
      "KrechyError",
      "Position",
      "VARIANTS",
      "WORLD_RECORDS",
      "describeRefusal",
    ];
    names.push("familyId", "familyKey", "figureOf", "formatObstacle", "gameKey", "knownFamily", "newGame");
    names.push("readFigure", "readGame", "replay", "search", "writeGame");
    for (const load of ['import("krechy")', 'Promise.resolve(require("krechy"))']) {
      const script = `${load}.then((krechy) => console.log(JSON.stringify(Object.keys(krechy))))`;
      expect(JSON.parse((await node("--input-type=commonjs", "--eval", script)).stdout)).toEqual(names);
    }
  });

  test("runs the example, from the cross and from a file", async () => {
    expect(readGame((await node("play-on.js")).stdout)).toMatchObject({ legal: true, available: 0 });
    expect(readGame((await node("play-on.js", FOUND_GAME)).stdout).game.moves.length).toBeGreaterThanOrEqual(172);
    await expect(node("play-on.js", "package.json")).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^package.json: .*\n$/),
    });
  });

  test.each(["nodenext", "preserve"])("has types that stand alone with --module %s", async (module) => {
    const program = `
      import { type Game, type Metadata, readGame, writeGame } from "krechy";
      const reading = readGame("");
      // @ts-expect-error An illegal reading may hold no game.
      export const unchecked: Game = reading.game;
      // @ts-expect-error Only the command draws a PNG.
      export const picture = reading.legal && writeGame(reading.game, "png");
      // @ts-expect-error An author is text.
      export const labels: Metadata = { author: 1 };
      export const text: string = reading.legal ? writeGame(reading.game, "msr") : reading.error.message;`;
    writeFileSync(join(project.folder, "program.ts"), program);
    expect((await tsc("--module", module, "--lib", "es2022", "program.ts")).stdout).toBe("");
  });

  test("type-checks the example", async () => {
    const nodeTypes = ["--typeRoots", join(CHECKOUT, "node_modules/@types"), "--types", "node", "--skipLibCheck"];
    expect((await tsc("--module", "nodenext", "--checkJs", ...nodeTypes, "play-on.js")).stdout).toBe("");
  });

  test("has the notices of what is bundled", () => {
    const read = (file) => readFileSync(join(project.packageFolder, "dist", file), "utf8");
    const notices = read("licenses.md");
    expect(notices).toMatch(/^## @resvg\/resvg-wasm \S+ \(MPL-2.0\)\n\n.*\nMozilla Public License/m);
    for (const name of ["bullmq", "express", "zod", "fflate"]) {
      expect(notices).toMatch(new RegExp(`^## ${name} \\S+ \\(MIT\\)\n[^#]*Copyright`, "m"));
    }
    expect(read("pictures/FONT-LICENSE.txt")).toMatch(/SIL Open Font License/i);
    expect(read("web/licenses.md")).toContain("preact");
  });
});
