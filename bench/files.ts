/** Seconds for one call of `verify` or `import` on many long games, start-up included: `files.ts [games to import]`. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  GAME_FORMATS,
  type Game,
  type GameFormat,
  gameKey,
  replay,
  SYMMETRIES,
  transformGame,
  writeGame,
} from "@krechy/shared";
import { spread } from "../shared/src/statistics.ts";
import { FOUND_GAME, MACHINE, run, scratchFolder } from "./support/processes.ts";

const IMPORTED = Number(process.argv[2] ?? 10_000);
const VERIFIED = Math.ceil(IMPORTED / 10);
const RUNS = 5;

/** Distinct games, as long as a hunt's: the found game, cut short at its end and then played on in every way. */
function longGames(count: number): Game[] {
  const games = new Map<string, Game>();
  const waiting = [{ ...FOUND_GAME, moves: FOUND_GAME.moves.slice(0, 120) }];
  for (let game = waiting.pop(); game && games.size < count; game = waiting.pop()) {
    const key = gameKey(game);
    if (games.has(key)) continue;
    games.set(key, game);
    for (const move of replay(game).position.legalMoves()) waiting.push({ ...game, moves: [...game.moves, move] });
  }
  return [...games.values()];
}

function folderOf(games: readonly Game[], format: GameFormat): string {
  const folder = scratchFolder();
  for (const [index, game] of games.entries()) writeFileSync(join(folder, `${index}.txt`), writeGame(game, format));
  return folder;
}

/** Both commands fail unless every game is legal. */
async function time(what: string, runs: number, ...words: string[]): Promise<void> {
  const seconds: number[] = [];
  while (seconds.length < runs) {
    const began = performance.now();
    await run(...words, "--json");
    seconds.push((performance.now() - began) / 1000);
  }
  console.log(`${what}: ${spread(seconds)}`);
}

console.log(MACHINE);
const images = SYMMETRIES.map((symmetry) => transformGame(FOUND_GAME, symmetry));
const copies = Array.from({ length: VERIFIED }, (_, index) => images[index % images.length] as Game);
for (const format of GAME_FORMATS)
  await time(`Verify ${VERIFIED} as ${format}`, RUNS, "verify", folderOf(copies, format));
await time(`Rank ${VERIFIED}`, RUNS, "verify", folderOf(copies, "krechy"), "--table");

const data = scratchFolder();
await time(`Import ${IMPORTED} files`, 1, "import", folderOf(longGames(IMPORTED), "krechy"), "--data", data);
await time("Import their data directory", 1, "import", data, "--data", scratchFolder());
