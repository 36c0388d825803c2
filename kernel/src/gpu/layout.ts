/** The structures of `kernel/wgsl/island.wgsl` as words: a job on its way to the card, and its games on the way back. */
import {
  boundsOf,
  type Claim,
  choosesStart,
  comparePoints,
  dotsOf,
  type JobOf,
  KERNEL_MOVES,
  type Line,
  type Move,
  PLAIN_WALK,
  type Point,
  RULES,
} from "@krechy/shared";
import { afterWidestGap, bitsBetween, packCell, unpackCell, wrap } from "../torus.ts";
import { RANK_PER_MOVE, racesOf } from "./chance.ts";

export type Island = JobOf<"archive">;

const LANES = 32;
const LIST_SIZE = 320;
const NO_LINE = 0x1000;
export const MAX_FREE_DOTS = 40;

const GAME_WORDS = 1 + LANES + LIST_SIZE;
const SETTINGS_AT = 5 * LANES;

export const JOB_BYTES = 4 * (SETTINGS_AT + 12 + MAX_FREE_DOTS + KERNEL_MOVES);
/** A walk begins with its two games, and is padded to 128 bytes before the kept one. */
export const GAMES_BYTES = 4 * 2 * GAME_WORDS;
export const WALK_BYTES = 128 * Math.ceil((GAMES_BYTES + 12) / 128) + 4 * (LIST_SIZE + 20 * LANES + 1024);
export const FATIGUES_BYTES = 4 * 2 ** 16;

/** From a line's first point, by its direction. */
const STEPS: readonly Point[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: 1, y: 1 },
  { x: -1, y: 1 },
];

function packLine({ from, to }: Line): number {
  const [first, last] = (from.y - to.y || from.x - to.x) < 0 ? [from, to] : [to, from];
  const direction = STEPS.findIndex(
    ({ x, y }) => x === Math.sign(last.x - first.x) && y === Math.sign(last.y - first.y),
  );
  return (direction << 10) | packCell(first);
}

function along(line: number, steps: number): Point {
  const { x, y } = unpackCell(line & 1023);
  const step = STEPS[line >> 10] as Point;
  return { x: wrap(x + steps * step.x), y: wrap(y + steps * step.y) };
}

/** The columns and rows that an island's fixed starting dots span. */
function spanOf(island: Island): [columns: number, rows: number] {
  const { minX, minY, maxX, maxY } = boundsOf(island.start);
  return choosesStart(island) ? [0, 0] : [bitsBetween(minX, maxX), bitsBetween(minY, maxY)];
}

/** For an island that fits the kernel. */
export function packIsland(island: Island, target = Infinity): Uint32Array<ArrayBuffer> {
  const { variant, start, prefix, warm } = island;
  const { length, touching } = RULES[variant];
  const reach = length - (touching ? 2 : 1);
  const { fatigue, patience } = island.walk ?? PLAIN_WALK;
  const isFree = choosesStart(island);

  const words = new Uint32Array(JOB_BYTES / 4);
  const setBit = (word: number, bit: number): void => words.set([(words[word] as number) | (1 << bit)], word);
  if (!isFree) for (const { x, y } of dotsOf({ variant, start, moves: prefix })) setBit(4 * LANES + wrap(y), wrap(x));
  for (const line of isFree ? [] : prefix.map(packLine)) {
    for (let steps = -reach; steps <= reach; steps++) {
      const { x, y } = along(line, steps);
      setBit(4 * y + (line >> 10), x);
    }
  }
  const entries = [
    ...(isFree && warm ? start : []).map((dot) => NO_LINE | (packCell(dot) << 13)),
    ...(warm ?? []).map((move) => packLine(move) | (packCell(move.dot) << 13)),
  ];
  const targetLength = Math.min(KERNEL_MOVES + 1, Math.max(1, target - prefix.length));
  const rules = [length, reach, isFree ? start.length : 0, ...spanOf(island)];
  const walk = [...racesOf(island), fatigue * RANK_PER_MOVE, patience, targetLength];
  words.set([...rules, ...walk, entries.length, ...entries], SETTINGS_AT);
  return words;
}

export function unpackGames(island: Island, words: Uint32Array): { best?: Claim; peer?: Claim } {
  return { best: unpackGame(island, words), peer: unpackGame(island, words.subarray(GAME_WORDS)) };
}

function unpackGame(island: Island, words: Uint32Array): Claim | undefined {
  const entries = [...words.subarray(1 + LANES, 1 + LANES + Math.min(LIST_SIZE, words[0] as number))];
  if (entries.length === 0) return undefined;
  const isFree = choosesStart(island);
  const freeStart = [...words.subarray(1, 1 + LANES)].flatMap((row, y) => bitsOf(row).map((x) => ({ x, y })));
  const dots = entries.map((entry) => unpackCell((entry >> 13) & 1023));

  // The torus is cut open where it is emptiest, and a fixed start is put back where it was.
  const points = [...freeStart, ...island.prefix.map(({ dot }) => dot), ...dots];
  const [columns, rows] = spanOf(island);
  const left = afterWidestGap([...bitsOf(columns), ...points.map(({ x }) => wrap(x))]);
  const top = afterWidestGap([...bitsOf(rows), ...points.map(({ y }) => wrap(y))]);
  const anchor = island.start[0] as Point;
  const corner = isFree ? { x: 0, y: 0 } : { x: anchor.x - wrap(anchor.x - left), y: anchor.y - wrap(anchor.y - top) };
  const place = ({ x, y }: Point): Point => ({ x: corner.x + wrap(x - left), y: corner.y + wrap(y - top) });

  const played = entries.map((entry, index): Move => {
    const ends = [0, RULES[island.variant].length - 1].map((steps) => place(along(entry & 0xfff, steps)));
    const [from, to] = ends.sort((a, b) => a.x - b.x || a.y - b.y) as [Point, Point];
    return { dot: place(dots[index] as Point), from, to };
  });
  const moves = [...island.prefix, ...played];
  return { score: moves.length, ...(isFree && { start: freeStart.map(place).sort(comparePoints) }), moves };
}

function bitsOf(row: number): number[] {
  return [...Array(LANES).keys()].filter((bit) => (row >>> bit) & 1);
}
