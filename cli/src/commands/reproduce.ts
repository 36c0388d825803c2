import {
  COUNT_EXTENSION,
  countOf,
  isCountReport,
  isCross,
  isProofReport,
  jobOf,
  KrechyError,
  type Origin,
  PROOF_EXTENSION,
  PROVENANCE_EXTENSION,
  type ProvenanceFile,
  plainText,
  quoteCounts,
  type SearchName,
  searchVersion,
  uncheckedFieldsOf,
  untruthsOf,
  versionObstacle,
  wholeNumber,
} from "@krechy/shared";
import type { Command } from "commander";
import { dataOption, threadsOption } from "../flags/machine.ts";
import { numberOption } from "../flags/options.ts";
import { formatCount } from "../output/figures.ts";
import { findAgain, givenMovesOf, type Sought } from "../system/find-again.ts";
import { blamingFile, gameIdIn, nameOfFile, readJsonFile, toJsonLine } from "../system/game-file.ts";
import { readFiledFind } from "../system/provenance-file.ts";
import { readStoredGame } from "../system/read-store.ts";

interface ReproduceFlags {
  readonly data: string;
  readonly threads?: number;
  readonly depth?: number;
  readonly json?: boolean;
}

/** A game with the job that found it, from a store or from a file. */
interface Find extends Sought {
  readonly source: { readonly id: number } | { readonly file: string };
  readonly name: string;
  readonly jobName: string;
  readonly origin: Origin;
  /** All that a file states. */
  readonly provenance?: ProvenanceFile;
}

export function addReproduceCommand(program: Command): void {
  program
    .command("reproduce")
    .summary("find a game, prove an optimum or count again, and compare")
    .description(
      "Run the job that found a game again, from its seed, and compare the moves. " +
        "Given the report of a proof or a count, run all of that again, on all threads. A file needs no store.",
    )
    .argument(
      "<game-id-or-file>",
      `an id as krechy games lists it, a .${PROVENANCE_EXTENSION}, a game file with one beside it, a .${PROOF_EXTENSION} or a .${COUNT_EXTENSION}`,
    )
    .addOption(dataOption())
    .addOption(threadsOption())
    .addOption(numberOption("--depth <n>", "check a count only up to this depth", wholeNumber(1)))
    .option("--json", "print the result as one line of JSON")
    .action(reproduce);
}

async function reproduce(source: string, flags: ReproduceFlags): Promise<void> {
  const id = gameIdIn(source);
  if (id) return runAgain(await storedFind(id, flags.data), flags);
  const { json, fault } = await readJsonFile(source, quoteCounts);
  if (fault && source.endsWith(".json")) throw new KrechyError(`${nameOfFile(source)}: ${fault}`);
  if (isCountReport(json)) {
    const { countAgain } = await import("../hunt/count-again.ts");
    return countAgain(source, json, flags);
  }
  if (isProofReport(json)) {
    const { proveAgain } = await import("../proof/again.ts");
    return proveAgain(source, json, flags);
  }
  return runAgain(await filedFind(source, json), flags);
}

async function storedFind(id: number, data: string): Promise<Find> {
  const { game, job, jobId, huntId, kernelVersion, origin } = await readStoredGame(data, id);
  const name = `game ${id}`;
  checkSearch(name, job, kernelVersion);
  const jobName = huntId === null ? `the job of ${name}` : `job ${jobId} of hunt ${huntId}`;
  return { source: { id }, name, jobName, job, origin, score: game.moves.length, game };
}

async function filedFind(file: string, json: unknown): Promise<Find> {
  const name = nameOfFile(file);
  const { provenance, game } = await blamingFile(file, () => readFiledFind(file, json));
  const { origin, score, kernelVersion } = provenance;
  checkSearch(name, provenance.job, kernelVersion);
  const job = await blamingFile(file, () => jobOf(provenance));
  return { source: { file }, name, jobName: `the job of ${name}`, job, origin, score, game, provenance };
}

/** Only the version of the search that found a game can find it again. */
function checkSearch<Search extends SearchName>(
  name: string,
  search: Search | null,
  version: number | null,
): asserts search is Search {
  if (!search || version === null) {
    throw new KrechyError(`${name} was imported, so no job found it; krechy verify checks such a game`);
  }
  const obstacle = versionObstacle(search, version);
  if (obstacle) throw new KrechyError(`${name} ${obstacle}`);
}

async function runAgain(find: Find, { json }: ReproduceFlags): Promise<void> {
  const { source, name, jobName, job, origin, score, game, provenance } = find;
  console.error(`Running ${jobName} (${job.strategy} search) until it reaches ${score}.`);
  const { found, bestScore, work } = await findAgain(find);
  const untruths = found && provenance ? untruthsOf(provenance, job, found) : [];
  const reproduced = found !== undefined && untruths.length === 0;
  const compared = game ? "moves" : "score";
  const givenMoves = givenMovesOf(job);
  const start = isCross(found ?? game ?? job) ? "cross" : "custom";
  const unchecked = provenance ? uncheckedFieldsOf(provenance, givenMoves) : [];
  if (json) {
    const particulars = { compared, origin, givenMoves, start, unchecked };
    console.log(
      toJsonLine({ ...source, reproduced, score, kernelVersion: searchVersion(job), ...work, ...particulars }),
    );
  }
  if (!found)
    throw new KrechyError(`${name} was not reproduced: its job now gives another game, of ${bestScore} moves`);
  if (!reproduced) throw new KrechyError(`${name} is wrong, though its job gives its game: ${untruths.join("; ")}`);
  if (json) return;
  const what = game ? `the same ${score} moves` : `a game of ${score} moves`;
  const whence = origin === "found" ? "said to be its hunt's own" : "which goes back to a given game";
  const lines = [
    `Reproduced ${name}: ${what}, after ${formatCount(work.moves)} moves of search.`,
    !game && "Only the score was compared, since no transcript lies beside the file.",
    start === "custom" &&
      `The game does not start from the cross, but from ${countOf(found.start.length, "dot")} of its own.`,
    givenMoves > 0 && `The job began with a game of ${givenMoves} moves, ${whence}.`,
    unchecked.length > 0 && `No run can check what the file says of: ${plainText(unchecked.join(", "), 300)}.`,
  ];
  console.log(lines.filter(Boolean).join("\n"));
}
