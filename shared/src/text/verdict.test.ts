import { expect, test } from "vitest";
import { readGame } from "../formats/read.ts";
import { TopSample } from "../strategies/archive/top-sample.ts";
import { verdictOf } from "./verdict.ts";

const HUNT = { strategy: "archive", variant: "5T", score: 170, moves: 1, seconds: 1000, secondsSinceGain: 900 };

test.each([
  [{ variant: "4D", score: 35 }, /^Solved: 35 is the proven optimum/],
  [{ variant: "5D", symmetric: true, score: 68 }, /^Solved/],
  [{ variant: "5D", score: 68 }, /^The last gain came 15 min ago: that is most of this hunt/],
  [{ score: 178, secondsSinceFamily: 20 }, /^It equals the record.* new family of 178 came 20 s ago: .* it is worth/],
  [{ variant: "5T#", score: 195 }, /^The last gain/],
  [{ score: 179, seconds: 5, secondsSinceGain: 4 }, /^It beats every record.*worth going on/],
])("the verdict on %j", (changes, expected) => {
  expect(verdictOf({ ...HUNT, ...changes }, "en")).toMatch(expected);
});

test("only a new family of the best score restarts its clock, and a revisit's is no part of the sample", () => {
  const kept = new Map();
  const sample = new TopSample({
    memory: () => ({ read: (id) => kept.get(id), write: (id, top) => kept.set(id, top) }),
  });
  const [first, other] = ["0 2 0 2 0 6", "4 3 0 3 4 3"].map((text) => readGame(text).game);
  const at = (seconds, score = 1) => ({ id: 1, score, seconds });
  sample.meet(at(10), first);
  sample.meet(at(20), first);
  expect([sample.secondsSinceFamily(at(50)), sample.unseen(at(50))]).toEqual([40, undefined]);
  sample.meet(at(60), other);
  expect([sample.secondsSinceFamily(at(65)), sample.secondsSinceFamily(at(65, 2))]).toEqual([5, undefined]);
});
