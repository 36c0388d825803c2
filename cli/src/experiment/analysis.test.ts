import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "./analysis.ts";

const armOf = (name, scores) => ({
  name,
  runs: scores.map((score) => ({ score, moves: 1000, history: [{ score, moves: 500 }] })),
});
const verdictsOf = (...arms) =>
  analyse(
    arms.map((scores, index) => armOf(`arm ${index}`, scores)),
    "moves",
  )
    .arms.slice(1)
    .map(({ scoreDifference }) => scoreDifference.verdict);

test("a small lead on every seed tells, though the seeds differ far more", () => {
  const base = [100, 150, 120, 170, 110, 160];
  const ahead = base.map((score, seed) => score + 2 + (seed % 2));
  const behind = base.map((score, seed) => score - 2 - (seed % 2));
  expect(verdictsOf(base, ahead, behind, base)).toEqual(["better", "worse", "noise"]);
  expect(verdictsOf(base.slice(1), ahead.slice(1))).toEqual(["unknown"]);
});

test("an arm that needs more moves can still need less time", () => {
  const armAt = (name, moves, threadSeconds) => ({
    name,
    runs: Array(20).fill({ score: 170, history: [{ score: 170, moves, threadSeconds }] }),
  });
  const arms = [armAt("slow", 1000, 8), armAt("quick", 4000, 2)];
  expect(analyse(arms, "moves").arms[1].workRatio).toMatchObject({ mean: 4, verdict: "worse" });
  expect(analyse(arms, "threadSeconds").arms[1].workRatio).toMatchObject({ mean: 0.25, verdict: "better" });
});

test("of experiments whose arms do not differ, at most one in twenty says that any does", () => {
  const draws = fc.sample(fc.noBias(fc.integer({ min: 140, max: 178 })), { seed: 1, numRuns: 200 * 4 * 10 });
  const experiments = Array.from({ length: 200 }, () =>
    analyse(
      [0, 1, 2, 3].map((n) => armOf(n, draws.splice(0, 10))),
      "moves",
    ),
  );
  const tells = ({ scoreDifference, workRatio }) =>
    [scoreDifference, workRatio].some((each) => ["better", "worse"].includes(each?.verdict));
  const alarms = experiments.filter(({ arms }) => arms.some(tells)).length;
  expect(alarms).toBeGreaterThan(0);
  expect(alarms).toBeLessThanOrEqual(10);
});
