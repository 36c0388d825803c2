import { readFileSync } from "node:fs";
import { dotsOf, readGame } from "@krechy/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Shape, SIDE, STEPS } from "./shape.ts";

const cellOf = ({ x, y }) => 1 + x + (1 + y) * SIDE;

function linesByCounting(cells) {
  const runFrom = (cell, step) => (cells.includes(cell) ? 1 + runFrom(cell + step, step) : 0);
  const runs = STEPS.flatMap((step) =>
    cells.filter((cell) => !cells.includes(cell - step)).map((cell) => runFrom(cell, step)),
  );
  return runs.reduce((lines, run) => lines + Math.floor(run / 5), 0);
}

test("the dots of the 5D# record hold its 102 lines, and then as many as are counted while dots come and go", () => {
  const { game } = readGame(readFileSync(new URL("../../records/krechy-5D-free-102.txt", import.meta.url)));
  const points = fc.array(fc.record({ x: fc.nat(31), y: fc.nat(6) }), { minLength: 20, maxLength: 60 });
  const keepsCount = fc.property(points, (toggled) => {
    const shape = new Shape();
    for (const dot of dotsOf(game)) shape.add(cellOf(dot));
    expect(shape.lines).toBe(102);
    for (const cell of toggled.map(cellOf)) {
      if (shape.hasRoomAt(cell)) shape.add(cell);
      else shape.remove(shape.dots.indexOf(cell));
    }
    expect(shape.lines).toBe(linesByCounting(shape.dots));
  });
  fc.assert(keepsCount, { seed: 1, numRuns: 50 });
});
