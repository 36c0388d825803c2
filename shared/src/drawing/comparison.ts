/** Two games over each other: what they share in grey, and what each has alone in a colour and a shape of its own. */
import type { Comparison } from "../rules/compare.ts";
import type { Line, Point } from "../rules/geometry.ts";
import { summariseComparison } from "../text/comparison.ts";
import type { Language } from "../text/language.ts";
import { boxOfPoints, centreOf, linePath, START_DOT_RADIUS, stepAside, strayTest } from "./layout.ts";
import { drawSheet, INK, MARGIN_SQUARES } from "./svg.ts";
import { pictureWords } from "./words.ts";

/** Told apart with any kind of colour blindness. */
const [INK_A, INK_B, SHARED_INK] = ["#c8500a", "#0b57b0", "#a3aab3"];
/** Lines of A and of B often overlap, so each lies this many squares to its own side. */
const SIDE_STEP = 0.07;
/** Lines stop short of their ends, so that two that touch never pass for one. */
const END_INSET = 7;
const SHARED_DOT_RADIUS = 4;
const MARK_RADIUS = 8.5;

/** A stand-alone SVG. The names say which game is A and which is B. */
export function drawComparison(
  comparison: Comparison,
  names: { readonly a: string; readonly b: string },
  language?: Language,
): string {
  const { dots, lines, start } = comparison;
  const isStray = strayTest([...Object.values(start).flat(), ...Object.values(lines).flat().flatMap(endsOf)]);
  const near = (points: readonly Point[]): Point[] => points.filter((point) => !isStray(point));
  const all: Point[] = Object.values(dots).flat();
  const body = [
    drawLines(lines.both, 0, `stroke="${SHARED_INK}" stroke-width="1.5"`),
    drawLines(lines.onlyA, SIDE_STEP, `stroke="${INK_A}" stroke-width="2.5"`),
    drawLines(lines.onlyB, -SIDE_STEP, `stroke="${INK_B}" stroke-width="2.5" stroke-dasharray="6 3"`),
    drawCircles(near(dots.both), SHARED_DOT_RADIUS, `fill="${SHARED_INK}"`),
    drawCircles(start.both, START_DOT_RADIUS, `fill="${INK}"`),
    drawCircles(start.onlyA, MARK_RADIUS + 3, `fill="none" stroke="${INK_A}" stroke-width="1.5"`),
    drawSquares(start.onlyB, MARK_RADIUS + 2, `fill="none" stroke="${INK_B}" stroke-width="1.5"`),
    drawCircles(near(dots.onlyA), MARK_RADIUS, `fill="${INK_A}"`),
    drawSquares(near(dots.onlyB), MARK_RADIUS - 1, `fill="${INK_B}"`),
  ];
  const words = pictureWords(language).comparison;
  const captions = [
    `${words.a}: ${names.a}`,
    `${words.b}: ${names.b}`,
    words.key,
    all.some(isStray) ? words.strays : "",
  ];
  return drawSheet(boxOfPoints(near(all), MARGIN_SQUARES), body, summariseComparison(comparison, language), captions);
}

function endsOf({ from, to }: Line): Point[] {
  return [from, to];
}

function drawLines(lines: readonly Line[], sideStep: number, style: string): string {
  const paths = lines.map((line) => `<path d="${linePath(stepAside(line, sideStep), END_INSET, END_INSET)}"/>`);
  return group(`fill="none" ${style}`, paths);
}

function drawCircles(points: readonly Point[], radius: number, style: string): string {
  const circles = points.map(centreOf).map(({ x, y }) => `<circle cx="${x}" cy="${y}" r="${radius}"/>`);
  return group(style, circles);
}

function drawSquares(points: readonly Point[], half: number, style: string): string {
  const size = `width="${2 * half}" height="${2 * half}"`;
  const squares = points.map(centreOf).map(({ x, y }) => `<rect x="${x - half}" y="${y - half}" ${size}/>`);
  return group(style, squares);
}

function group(style: string, elements: readonly string[]): string {
  return [`<g ${style}>`, ...elements, "</g>"].join("\n");
}
