/**
 * Whether 5D# leaves room for a score. After N moves a game has 36 + N dots that hold N lines, so this anneals shapes of
 * that many dots for the most lines, in no order of play and on a wider board than the kernel's. It proves no bound.
 *
 *     npx tsx bench/packing.ts 103 [RUNS]
 */
import * as z from "zod";
import { Shape, SIDE, STEPS } from "./support/shape.ts";

const START_DOTS = 36;
const STAGES = 50;
const STEPS_PER_STAGE = 400_000;

/** Temperatures, in lines. */
const HOTTEST = 0.36;
const COLDEST = 0.18;

/** A dot with a line in each of its four directions has a fifth share in each. */
const LINES_PER_DOT = 4 / 5;

/** The cost, in lines, of the square of the distance from the wanted number of dots. */
const SIZE_PULL = 0.02;

const NEIGHBOURS = STEPS.flatMap((step) => [step, -step]);

const below = (limit: number): number => Math.floor(Math.random() * limit);

/** From a thin band to a square, upright or slanting. */
function randomBox(size: number): Shape {
  const shape = new Shape();
  const width = 4 + below(10);
  const slant = width > 6 ? below(2) : 0;
  for (let index = 0; index < size; index++) {
    const x = Math.floor(index / width) - Math.floor(size / width / 2);
    shape.add(SIDE / 2 + x + (SIDE / 2 + (index % width) + slant * x) * SIDE);
  }
  return shape;
}

function mostLines(size: number): number {
  const shape = randomBox(size);
  const costOfGrowingFrom = (dots: number): number => LINES_PER_DOT + SIZE_PULL * (2 * (dots - size) + 1);
  let most = 0;
  for (let stage = 0; stage < STAGES; stage++) {
    const temperature = HOTTEST + ((COLDEST - HOTTEST) * stage) / (STAGES - 1);
    const isTaken = (gain: number): boolean => gain >= 0 || Math.random() < Math.exp(gain / temperature);
    for (let step = 0; step < STEPS_PER_STAGE; step++) {
      const { length } = shape.dots;
      const index = below(length);
      const dot = shape.dots[index] as number;
      const beside = dot + (NEIGHBOURS[below(NEIGHBOURS.length)] as number);
      if (!shape.hasRoomAt(beside)) continue;
      if (below(2) === 0) {
        if (isTaken(shape.linesDueTo(beside) - costOfGrowingFrom(length))) shape.add(beside);
      } else if (isTaken(costOfGrowingFrom(length - 1) - shape.linesDueTo(dot))) shape.remove(index);
      if (shape.dots.length <= size) most = Math.max(most, shape.lines);
    }
  }
  return most;
}

const argumentsSchema = z.tuple([z.coerce.number().int().min(1).max(200), z.coerce.number().int().min(1).default(100)]);
const parsed = argumentsSchema.safeParse(process.argv.slice(2));
if (!parsed.success) {
  console.error("Give a score of 1 to 200, and optionally a number of runs: packing.ts 103 100");
  process.exit(2);
}
const [score, runs] = parsed.data;
const results = Array.from({ length: runs }, () => mostLines(START_DOTS + score));
console.log(`The most lines in ${START_DOTS + score} dots; a game of ${score} needs ${score}.`);
for (const lines of [...new Set(results)].sort((a, b) => b - a)) {
  console.log(`${lines} lines: ${results.filter((each) => each === lines).length} of ${runs} runs`);
}
