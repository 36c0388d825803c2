import type { Game } from "../rules/game.ts";
import { formatPoint, isOffLine, type Move, type Point } from "../rules/geometry.ts";
import type { Language } from "../text/language.ts";
import {
  type Box,
  boxAround,
  CELL,
  centreOf,
  LINE_TAG,
  linePaths,
  lineTags,
  NUMBERED_DOT_RADIUS,
  numberType,
  START_DOT_RADIUS,
  strayMoves,
} from "./layout.ts";
import { pictureWords, titleOf } from "./words.ts";

export interface PictureOptions {
  /** Written under the board. The default gives the variant and the score. */
  readonly title?: string;
  /** Smaller text under the title, such as the author and the source. */
  readonly caption?: string;
  /** An element that carries the game itself, as markup. */
  readonly record?: string;
  readonly language?: Language;
}

export const INK = "#1c1c1c";
/** Of a dot off its line, and of that line. Their shapes say the same without colour. */
const OFF_LINE_INK = "#0b57b0";
const PAPER = "#ffffff";
const RULING = "#dfe5ec";
const FONTS = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";
export const MARGIN_SQUARES = 1.5;
/** A wider board is scaled down and left unruled, so that far-flung starting dots cost no memory. */
const MAX_SQUARES = 100;

interface TextStyle {
  readonly size: number;
  readonly weight: "bold" | "normal";
  readonly maxRows: number;
}

const TITLE: TextStyle = { size: 18, weight: "bold", maxRows: 2 };
const CAPTION: TextStyle = { size: 13, weight: "normal", maxRows: 4 };
/** A generous mean width of a letter, as a share of the font size. */
const LETTER_WIDTH = 0.62;

/** A stand-alone picture of the game. It uses attributes only, so any renderer draws it, and needs no colour. */
export function drawSvg(game: Game, options: PictureOptions = {}): string {
  const { language, title = titleOf(game, language), record } = options;
  const captions = [options.caption ?? "", ...explainOffLine(game, language)];
  return drawSheet(boxAround(game, MARGIN_SQUARES), drawGame(game), title, captions, record);
}

/** Ruled paper with the elements of `body` on it, and a legend beneath. */
export function drawSheet(
  board: Box,
  body: readonly string[],
  title: string,
  captions: readonly string[],
  record?: string,
): string {
  const legend = drawLegend(board, title, captions);
  const { x, y, width } = board;
  const height = board.height + legend.height;
  const scale = Math.min(1, (MAX_SQUARES * CELL) / Math.max(board.width, board.height));
  const size = `width="${Math.ceil(width * scale)}" height="${Math.ceil(height * scale)}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${x} ${y} ${width} ${height}" role="img" font-family="${FONTS}">`,
    `<title>${escapeText(title)}</title>`,
    ...(record ? [record] : []),
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${PAPER}"/>`,
    ...(scale === 1 ? [drawRuling(board)] : []),
    ...body,
    ...legend.rows,
    "</svg>\n",
  ].join("\n");
}

function drawRuling({ x, y, width, height }: Box): string {
  let path = "";
  for (let at = Math.ceil(x / CELL) * CELL; at < x + width; at += CELL) path += `M${at} ${y}v${height}`;
  for (let at = Math.ceil(y / CELL) * CELL; at < y + height; at += CELL) path += `M${x} ${at}h${width}`;
  return `<path d="${path}" fill="none" stroke="${RULING}"/>`;
}

function drawGame(game: Game): string[] {
  const { start, moves } = game;
  const stray = new Set(strayMoves(game));
  const dots = moves
    .map((move, index) => ({ ...centreOf(move.dot), number: index + 1, offLine: isOffLine(move) }))
    .filter(({ number }) => !stray.has(number));
  const inkOf = (move: Move): string => (isOffLine(move) ? ` stroke="${OFF_LINE_INK}"` : "");
  return [
    `<g fill="none" stroke="${INK}" stroke-width="1.5" stroke-linecap="round">`,
    ...linePaths(game).map((path, index) => `<path d="${path}"${inkOf(moves[index] as Move)}/>`),
    `</g>\n<g fill="${INK}">`,
    ...start.map(centreOf).map(({ x, y }) => `<circle cx="${x}" cy="${y}" r="${START_DOT_RADIUS}"/>`),
    `</g>\n<g fill="${PAPER}" stroke="${INK}">`,
    ...dots.map((dot) =>
      dot.offLine ? drawSquare(dot) : `<circle cx="${dot.x}" cy="${dot.y}" r="${NUMBERED_DOT_RADIUS}"/>`,
    ),
    `</g>\n<g fill="${INK}" text-anchor="middle">`,
    ...dots.map(({ x, y, number }) => {
      const { size, drop } = numberType(number);
      return `<text x="${x}" y="${y + drop}" font-size="${size}">${number}</text>`;
    }),
    ...drawLineTags(game),
    "</g>",
  ];
}

function drawSquare({ x, y }: Point): string {
  const half = NUMBERED_DOT_RADIUS - 1;
  return `<rect x="${x - half}" y="${y - half}" width="${2 * half}" height="${2 * half}" rx="2" stroke="${OFF_LINE_INK}" stroke-width="1.5"/>`;
}

function drawLineTags(game: Game): string[] {
  const { width, height, fontSize, drop } = LINE_TAG;
  const label = `<rect x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" rx="2" fill="${OFF_LINE_INK}"/>`;
  return lineTags(game).map(({ move, centre, angle }) => {
    const text = `<text y="${drop}" font-size="${fontSize}" font-weight="bold" fill="${PAPER}">${move}</text>`;
    return `<g transform="translate(${centre.x} ${centre.y}) rotate(${angle})">${label}${text}</g>`;
  });
}

function explainOffLine(game: Game, language?: Language): string[] {
  if (!game.moves.some(isOffLine)) return [];
  const words = pictureWords(language);
  const stray = strayMoves(game).map((move) => words.stray(move, formatPoint((game.moves[move - 1] as Move).dot)));
  return [words.offLine, stray.length > 0 ? words.strays(stray.join(", ")) : ""];
}

function drawLegend(board: Box, title: string, captions: readonly string[]): { rows: string[]; height: number } {
  const indent = CELL / 2;
  const rows: string[] = [];
  let height = indent / 2;
  for (const [text, { size, weight, maxRows }] of [
    [title, TITLE] as const,
    ...captions.map((text) => [text, CAPTION] as const),
  ]) {
    for (const row of wrap(text, Math.floor((board.width - 2 * indent) / (size * LETTER_WIDTH)), maxRows)) {
      height += Math.round(size * 1.45);
      const place = `x="${board.x + indent}" y="${board.y + board.height + height}"`;
      rows.push(`<text ${place} font-size="${size}" font-weight="${weight}" fill="${INK}">${escapeText(row)}</text>`);
    }
  }
  return { rows, height: height + indent };
}

/** Breaks text at spaces into at most `maxRows` rows, and marks what does not fit with an ellipsis. */
function wrap(text: string, lettersPerRow: number, maxRows: number): string[] {
  const row = new RegExp(`\\S.{0,${lettersPerRow - 1}}(?= |$)|\\S{${lettersPerRow}}`, "gu");
  const rows = text.replace(/\s+/g, " ").trim().match(row) ?? [];
  return rows.length > maxRows ? [...rows.slice(0, maxRows - 1), `${rows[maxRows - 1]}…`] : rows;
}

/** XML has no way to write most control characters, lone surrogates or the two last code points of the BMP. */
export function escapeText(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
