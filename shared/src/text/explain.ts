/** A reading in words, for a terminal. */
import { FORMATS } from "../formats/format.ts";
import type { Metadata } from "../formats/metadata.ts";
import type { IllegalReading, LegalReading, Reading } from "../formats/reading.ts";
import { type Category, categoryOfGame, categoryOfSearch, describeCategory, unusualFigure } from "../rules/category.ts";
import { familyId } from "../rules/family.ts";
import { type Game, isCross, isFigureName } from "../rules/game.ts";
import { boundsOf, formatPoint, mapMove, translate } from "../rules/geometry.ts";
import { isSymmetric } from "../rules/half-turn.ts";
import { knownFamily } from "../rules/known-families.ts";
import { creditOf, knownRecords } from "../rules/records.ts";
import { replay } from "../rules/referee.ts";
import { crossVariantOf, isFreeVariant, type PublishedRecord, RULES, type Variant } from "../rules/variant.ts";
import { drawTextBoard } from "./board.ts";
import { countOf, type Fact, listFacts, plainText } from "./plain-text.ts";

const MAX_METADATA_LENGTH = 200;

/** A verdict that starts with `name`, then indented details; for a wrong move, also the board at that point. */
export function explainReading(name: string, reading: Reading): string {
  return reading.legal ? explainLegal(name, reading) : explainIllegal(name, reading);
}

/** The format, and where the cross lies in the file. Undefined for a file that was not understood. */
export function describeSource({ format, game, origin }: Reading): string | undefined {
  if (!format || !game || !origin) return undefined;
  const title = format === "gillioz" ? "Gillioz's JSON" : FORMATS[format].title;
  if (!isCross(game)) return `${title}, with its own start of ${countOf(game.start.length, "dot")}`;
  if (format !== "krechy") return title;
  const { maxX: side } = boundsOf(game.start);
  const [across, down] = [origin.x, origin.y].map((least) => `${least}..${least + side}`);
  return `${title}, with the cross on ${across === down ? across : `x ${across}, y ${down}`}`;
}

function explainLegal(name: string, reading: LegalReading): string {
  const { game, variant, variants, available, metadata, notes } = reading;
  const others = variants.filter((other) => other !== variant);
  const facts: Fact[] = [
    ["Standing", standingOf(reading, variant)],
    ["Family", describeFamily(familyId(game))],
    ["Symmetric", describeSymmetry(game)],
    ...others.map((other): Fact => {
      const open = describeOpen(replay(game, other).position.legalMoves().length, other);
      const known = knownFamily({ ...game, variant: other });
      const standing = standingOf(reading, other);
      return [
        `Also ${other}`,
        [open, standing, known && `family ${describeFamily(known.id)}`].filter(Boolean).join("; "),
      ];
    }),
    ...figureFacts(game),
    ["Read as", describeSource(reading)],
    ...metadataFacts(metadata),
    ...notes.map((note): Fact => ["Note", note]),
  ];
  const verdict = `legal ${variant} game, score ${game.moves.length}, ${describeOpen(available, variant)}`;
  return `${name}: ${verdict}\n${listFacts(facts)}`;
}

/** A free game whose dots form a named figure also stands in the contest from that figure. */
function figureFacts(game: Game): Fact[] {
  const fixed = categoryOfSearch({ ...game, variant: crossVariantOf(game.variant) });
  if (!isFreeVariant(game.variant) || !isFigureName(fixed.figure)) return [];
  return [[`As ${fixed.variant}`, describeStanding(fixed, game.moves.length)]];
}

function describeOpen(available: number, variant: Variant): string {
  // Under 5T+ one line may allow any number of moves.
  const noun = RULES[variant].dotAnywhere ? "line" : "move";
  return available === 0 ? "no move left" : `${countOf(available, noun)} still open`;
}

function standingOf({ game }: LegalReading, variant: Variant): string {
  const standing = describeStanding(categoryOfSearch({ ...game, variant }), game.moves.length);
  if (!RULES[variant].dotAnywhere) return standing;
  return `${standing}; ${variant} games do not count as ${crossVariantOf(variant)} records`;
}

/** A family id, and whose the family is. */
export function describeFamily(id: string): string {
  const known = knownFamily(id);
  if (!known) return `${id}, none of the record families that we know of`;
  const { score, holder, year, published } = known;
  if (!published) return `${id}, that of a ${score} in ${holder}'s own records`;
  return `${id}, that of the ${score} by ${holder}${year ? ` (${year})` : ""}`;
}

/** A phrase for a symmetric game with moves, and undefined for any other. */
export function describeSymmetry(game: Game): string | undefined {
  if (game.moves.length === 0 || !isSymmetric(game)) return undefined;
  const category = categoryOfGame(game);
  const standing =
    category.symmetric && knownRecords(category).published && describeStanding(category, game.moves.length);
  return `a half turn maps the game to itself${standing ? `; ${standing}` : ""}`;
}

function metadataFacts({ description, author, source, solver }: Metadata): Fact[] {
  const foundBy = [solver?.tool, solver?.method].filter(Boolean).join(", ");
  return Object.entries({ About: description, Author: author, Source: source, Solver: foundBy }).map(
    ([label, text]) => [label, text && plainText(text, MAX_METADATA_LENGTH)],
  );
}

function explainIllegal(name: string, reading: IllegalReading): string {
  const { error, game, variant, origin, notes = [] } = reading;
  const { cause } = error;
  if (cause.kind === "start-not-cross") return `${name}: not a legal ${cause.variant} game: ${error.message}\n`;
  if (cause.kind === "other-start") return `${name}: another start: ${error.message}; see --start\n`;
  if (cause.kind === "figure") return `${name}: not a game: ${error.message}\n`;
  if (!game || !origin || !error.wrongMove) return `${name}: cannot be read: ${error.message}\n`;
  const { dot, from, to } = mapMove(error.wrongMove, (point) => translate(point, origin));
  const facts: Fact[] = [
    [`Move ${error.move}`, `dot ${formatPoint(dot)}, line from ${formatPoint(from)} to ${formatPoint(to)}`],
    ["Read as", describeSource(reading)],
    ...notes.map((note): Fact => ["Note", note]),
    ["Board", `after ${countOf(game.moves.length, "legal move")}; @ is the new dot, * its line, ? a missing dot`],
  ];
  const board = drawTextBoard(game, { origin, wrongMove: error.wrongMove }).replace(/^(?=.)/gm, "  ");
  return `${name}: not a legal ${variant} game: ${error.message}\n${listFacts(facts)}\n${board}`;
}

/** How a score stands against the records that we know of: a phrase, without capital or full stop. */
export function describeStanding(category: Category, score: number): string {
  const { own } = knownRecords(category);
  const published = againstPublished(category, score);
  return own === undefined ? published : `${published}; ${compareWith(score, own, `Krechy's own record of ${own}`)}`;
}

function againstPublished(category: Category, score: number): string {
  const { variant } = category;
  const { published: record, byHand } = knownRecords(category);
  const name = describeCategory(category);
  if (!record) return `we know of no published score for ${name}`;
  if (score > record.score && (variant !== crossVariantOf(variant) || unusualFigure(category))) {
    const published = `${record.score} in ${name} (${creditOf(record)})`;
    return `beats the best published score that we know of, ${published}, by ${score - record.score}`;
  }
  const kind = record.optimal ? "optimum" : "record";
  const standing = compare(
    score,
    record,
    unusualFigure(category) ? `the ${category.figure}'s ${variant} ${kind}` : `the ${name} ${kind}`,
  );
  if (!byHand || score < byHand.score || score >= record.score) return standing;
  return `${standing}; ${compare(score, byHand, "the record by hand")}`;
}

function compare(score: number, record: PublishedRecord, title: string): string {
  return compareWith(score, record.score, `${title} of ${record.score} (${creditOf(record)})`);
}

function compareWith(score: number, record: number, name: string): string {
  if (score === record) return `equals ${name}`;
  return score > record ? `beats ${name} by ${score - record}` : `${record - score} short of ${name}`;
}
