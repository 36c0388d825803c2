/**
 * Times one `krechy verify` call on 1,000 long games, for each format and as a ranking, start-up included.
 *
 *     npm run build && npx tsx bench/verify.ts [GAME]
 */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  GAME_FORMATS,
  type Game,
  type GameFormat,
  readGame,
  SYMMETRIES,
  transformGame,
  writeGame,
} from "@krechy/shared";

const FILES = 1000;
const RUNS = 5;
const TARGET_SECONDS = 3;
const TABLE_TARGET_SECONDS = 5;
const BIN = fileURLToPath(new URL("../dist/bin/krechy.js", import.meta.url));
const DEFAULT_GAME = new URL("../test/fixtures/found-172.txt", import.meta.url);

function writeCopies(game: Game, format: GameFormat, folder: string): string[] {
  const images = SYMMETRIES.map((symmetry) => writeGame(transformGame(game, symmetry), format));
  return Array.from({ length: FILES }, (_, index) => {
    const name = `${index}.${format}`;
    writeFileSync(join(folder, name), images[index % images.length] as string);
    return name;
  });
}

function secondsToVerify(names: string[], folder: string, score: number, flags: string[]): number {
  const began = performance.now();
  const run = spawnSync(process.execPath, [BIN, "verify", "--json", ...flags, ...names], {
    cwd: folder,
    encoding: "utf8",
  });
  const seconds = (performance.now() - began) / 1000;
  const verified = run.stdout.split(`"legal":true,"score":${score},`).length - 1;
  if (verified !== names.length) throw new Error(`only ${verified} games were verified: ${run.stderr}`);
  return seconds;
}

const reading = readGame(readFileSync(process.argv[2] ?? DEFAULT_GAME));
if (!reading.legal) throw new Error(reading.error.message);
const score = reading.game.moves.length;
console.log(`${FILES} files of ${score} moves, ${RUNS} runs each; Node ${process.version}, ${cpus()[0]?.model}`);

const folder = mkdtempSync(join(tmpdir(), "krechy-bench-"));
try {
  for (const kind of [...GAME_FORMATS, "--table"] as const) {
    const [format, flags, target] =
      kind === "--table" ? ["krechy" as const, [kind], TABLE_TARGET_SECONDS] : [kind, [], TARGET_SECONDS];
    const names = writeCopies(reading.game, format, folder);
    const times = Array.from({ length: RUNS }, () => secondsToVerify(names, folder, score, flags)).sort(
      (a, b) => a - b,
    );
    const median = times[RUNS >> 1] as number;
    const range = `${times[0]?.toFixed(2)} to ${times.at(-1)?.toFixed(2)}`;
    const outcome = median < target ? "within" : "misses";
    console.log(`${kind.padEnd(9)} median ${median.toFixed(2)} s (${range}), ${outcome} ${target} s`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
