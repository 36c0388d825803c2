import { drawSvg } from "../drawing/svg.ts";
import { descriptionOf, titleOf } from "../drawing/words.ts";
import { KrechyError } from "../errors.ts";
import { type Game, isCross } from "../rules/game.ts";
import { replay } from "../rules/referee.ts";
import { describeRefusal } from "../rules/refusal.ts";
import { VARIANT_TABLE } from "../rules/variant.ts";
import { drawTextBoard, listOffLineMoves } from "../text/board.ts";
import type { Language } from "../text/language.ts";
import { plainText } from "../text/plain-text.ts";
import { FORMATS, type OutputFormat, type TextFormat } from "./format.ts";
import { metadataSchema } from "./metadata.ts";
import type { Metadata } from "./metadata-fields.ts";
import { writeMs1 } from "./ms1.ts";
import { toMsrRecord, writeMsr } from "./msr.ts";
import { writePack } from "./pack.ts";
import { writePentasol } from "./pentasol.ts";
import { svgRecord } from "./pictures.ts";
import { writeTranscriptFile } from "./transcript.ts";

const MAX_LEGEND_LENGTH = 300;

/** Why the format cannot hold the game, or undefined if it can. */
export function formatObstacle(game: Game, format: OutputFormat): string | undefined {
  const { title, holds } = FORMATS[format];
  if (!holds) return undefined;
  const { formats, rules } = VARIANT_TABLE[game.variant];
  if (!formats.includes(format)) {
    const advice = `use the format ${formats.join(" or ")}`;
    const reason = rules.dotAnywhere ? "it has no way to put a dot off its line" : `it holds only ${holds}`;
    return `the ${title} format cannot hold a ${game.variant} game: ${reason}; ${advice}`;
  }
  if (isCross(game)) return undefined;
  return `the ${title} format cannot hold starting dots other than the cross; use the format krechy`;
}

export interface WriteOptions {
  /** Of the words in a picture or text board; English unless told. */
  readonly language?: Language;
}

/**
 * The text of a file, which reads back as the game's variant. Metadata goes where the format has room. Throws if the
 * game is illegal or the format cannot hold it.
 */
export function writeGame(game: Game, format: TextFormat, metadata: Metadata = {}, options: WriteOptions = {}): string {
  const { position, foul } = replay(game);
  if (foul) {
    const place = foul.code === "bad-start" ? "" : `at move ${foul.move}, `;
    throw new KrechyError(`this is no ${game.variant} game: ${place}${describeRefusal(foul)}`);
  }
  const obstacle = formatObstacle(game, format);
  if (obstacle) throw new KrechyError(obstacle);
  const labels = metadataSchema.parse(metadata);
  const { language } = options;
  const caption = captionOf(labels, language);
  const msrRecord = (): object => toMsrRecord(game, position.legalMoves().length, labels);
  switch (format) {
    case "krechy":
      return writeTranscriptFile(game);
    case "pentasol":
      return writePentasol(game, labels);
    case "msr":
      return writeMsr(msrRecord());
    case "ms1":
      return writeMs1(msrRecord());
    case "pack":
      return writePack(game);
    case "svg": {
      const record = formatObstacle(game, "ms1")
        ? svgRecord("krechy", writeTranscriptFile(game, labels))
        : svgRecord("ms1", writeMs1(msrRecord()));
      return drawSvg(game, { language, caption, record });
    }
    case "text": {
      const legend = [titleOf(game, language), caption]
        .filter(Boolean)
        .map((text) => plainText(text, MAX_LEGEND_LENGTH));
      return `${drawTextBoard(game)}\n${[...legend, ...listOffLineMoves(game, language)].join("\n")}\n`;
    }
  }
}

function captionOf(metadata: Metadata, language?: Language): string {
  const { author, source } = metadata;
  const description = descriptionOf(metadata, language);
  const credit = author && description?.includes(author) ? undefined : author;
  return [description, credit, source].filter(Boolean).join(" · ");
}
