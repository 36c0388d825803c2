/** The page of Markdown that goes with a claim: what is claimed, and how to check it with and without Krechy. */
import manifest from "../../../package.json" with { type: "json" };
import { FORMATS, fileNameOf, type OutputFormat } from "../formats/format.ts";
import type { Origin } from "../protocol/api.ts";
import { type Job, warmMovesOf } from "../protocol/job.ts";
import { categoryOfSearch, describeCategory } from "../rules/category.ts";
import { familyId } from "../rules/family.ts";
import { type Game, isCross } from "../rules/game.ts";
import { boundsOf, isOffLine } from "../rules/geometry.ts";
import { replay } from "../rules/referee.ts";
import { isFreeVariant, RULES } from "../rules/variant.ts";
import { describeFamily, describeStanding, describeSymmetry } from "./explain.ts";
import { countOf } from "./plain-text.ts";

export interface ClaimFacts {
  readonly game: Game;
  readonly author: string;
  readonly origin: Origin;
  readonly createdAt: string;
  /** The machine or guest to credit. */
  readonly worker: string | null;
  /** It has been run again, and has given the game. */
  readonly job: Job | null;
  /** The game came with a job that did not bear that check. */
  readonly isUnconfirmed: boolean;
  /** The game's date and past are another store's word. */
  readonly wasMerged: boolean;
  readonly kernelVersion: number | null;
  /** The formats of the files beside the text, and the name of the provenance's. */
  readonly formats: readonly OutputFormat[];
  readonly provenance: string;
}

export function claimText(facts: ClaimFacts): string {
  const { game, author, formats, provenance } = facts;
  const { moves } = game;
  const open = replay(game).position.legalMoves().length;
  const symmetry = describeSymmetry(game);
  const category = categoryOfSearch(game);
  const rows = [
    `# Morpion Solitaire ${describeCategory(category)}: ${countOf(moves.length, "move")}`,
    "",
    `- Author: ${escapeMarkdown(author)}`,
    `- Standing: ${describeStanding(category, moves.length)}${open > 0 ? "; the game is unfinished" : ""}`,
    ...(symmetry ? [`- Symmetric: ${symmetry}`] : []),
    `- Family of its final dots: ${describeFamily(familyId(game))}`,
    `- Origin: ${describeOrigin(facts)}`,
    "",
    "| File | Holds |",
    "|---|---|",
    ...formats.map((format) => `| ${fileNameOf(game, format)} | ${FORMATS[format].title} |`),
    `| ${provenance} | the game and how it came about, as JSON |`,
    "| letter.md | a draft of the letter to the record's keeper |",
    "",
    "## Checking it without Krechy",
    "",
    ...checkByHand(game),
    "",
    "## Checking it with Krechy",
    "",
    ...checkWithKrechy(facts),
  ];
  return `${rows.join("\n")}\n`;
}

/** Christian Boyer keeps the records at morpionsolitaire.com. The draft says no more than the page beside it. */
export function claimLetter(facts: ClaimFacts): string {
  const { game, author, formats, job } = facts;
  const score = game.moves.length;
  const category = categoryOfSearch(game);
  const symmetry = describeSymmetry(game);
  const files = formats.filter((format) => ["png", "pentasol", "krechy"].includes(format));
  const paragraphs = [
    "To: Christian Boyer, who keeps the records at morpionsolitaire.com (take his address from there)",
    `Subject: Morpion Solitaire, ${countOf(score, "move")} in ${describeCategory(category)}`,
    "Dear Mr Boyer,",
    `I would like to submit a game of ${countOf(score, "move")} in ${describeCategory(category)}. As far as I know:`,
    [
      `- Standing: ${describeStanding(category, score)}.`,
      ...(symmetry ? [`- Symmetric: ${symmetry}.`] : []),
      `- Family of its final dots: ${describeFamily(familyId(game))}.`,
      job ? `- Origin: ${describeOrigin(facts)}.` : "- Origin: [say how and when the game was found].",
    ].join("\n"),
    `I attach ${files.map((format) => `${fileNameOf(game, format)} (${FORMATS[format].title})`).join(", ")}, and ` +
      "README.md, which says how to check the game without my program. Could you tell me whether it is new to you?",
    `Yours sincerely,\n${escapeMarkdown(author)}`,
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

function describeOrigin({ origin, createdAt, job, worker, isUnconfirmed, wasMerged }: ClaimFacts): string {
  const day = createdAt.slice(0, "2000-01-01".length);
  if (isUnconfirmed) return "unknown; the game came with a search job, which was not seen to find it";
  if (!job) return wasMerged ? "imported into Krechy" : `imported into Krechy on ${day}; Krechy did not find it`;
  const search = `found by Krechy's ${job.strategy} search${"seed" in job ? ` with seed ${job.seed}` : ""}`;
  const host = worker ? `, on the computer of ${escapeMarkdown(worker)}` : "";
  const checked = `${search}${host}, ${wasMerged ? "reportedly " : ""}on ${day}; its job was run again for this claim`;
  const given = job.prefix.length + warmMovesOf(job).length;
  if (origin !== "found") return `${checked}. The search started from a game that was given`;
  if (given === 0) return `${checked}. That job was given no game`;
  const witness = wasMerged ? "an imported record" : "the store";
  return `${checked}. That job began with a game of ${countOf(given, "move")}; that its hunt had found that game is the word of ${witness}, and was not checked`;
}

function checkByHand(game: Game): string[] {
  const { length, touching, dotAnywhere } = RULES[game.variant];
  const start =
    isCross(game) && !isFreeVariant(game.variant)
      ? `The ${game.start.length} starting dots are the usual cross, which fills 0..${boundsOf(game.start).maxX} on both axes.`
      : `The row \`start:\` lists the ${game.start.length} starting dots, as pairs \`x y\`.`;
  return [
    `Each row of numbers in ${fileNameOf(game, "krechy")} is a move, \`x y x0 y0 x1 y1\`: the new dot, then the two ends of`,
    `its line. \`x\` grows to the right and \`y\` downwards. ${start}`,
    "For each move in turn, check that:",
    "",
    `1. the new dot is on an empty point${dotAnywhere ? ", which need not be on the line" : " of the line"};`,
    `2. the line covers ${length} points, horizontally, vertically or at 45 degrees, and all of them now hold dots;`,
    `3. it shares ${touching ? "at most an end point" : "no point"} with any earlier line of its direction.`,
    "",
    "In the pictures, the starting dots are black and each new dot bears the number of its move.",
    ...(touching ? ["Short bars mark where two lines touch end to end."] : []),
    ...(game.moves.some(isOffLine) ? ["A square dot lies off its line, which bears the same number."] : []),
  ];
}

function checkWithKrechy({ game, job, kernelVersion, provenance }: ClaimFacts): string[] {
  const verify = `krechy verify ${fileNameOf(game, "krechy")}`;
  if (!job) return ["```sh", verify, "```"];
  const given = job.prefix.length + warmMovesOf(job).length;
  return [
    "```sh",
    verify,
    `krechy reproduce ${provenance}`,
    "```",
    "",
    "The first replays the game by the rules. The second runs the job that found it again, and compares the moves.",
    `That takes version ${kernelVersion} of its search, which Krechy ${manifest.version} has.`,
    ...(given > 0 ? [`The job begins with a game of ${countOf(given, "move")}, which the provenance holds.`] : []),
  ];
}

/** Whatever could make a link, a tag or emphasis of a name. */
function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>&|~]/g, "\\$&");
}
