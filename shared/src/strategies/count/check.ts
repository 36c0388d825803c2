/** The referee cannot repeat a count. It can see that a result has the shape of one, and the rest is for audits. */
import type { JobOf, ResultOf } from "../../protocol/job.ts";
import { replay } from "../../rules/referee.ts";
import { SYMMETRIES } from "../../rules/symmetry.ts";
import type { Stretch } from "./strategy.ts";

export function disproveCount(job: JobOf<"count">, result: ResultOf<"count">): string | undefined {
  const { done, best, counted, stretches, outgrown } = result;
  if (best) return "a count finds no games";
  if (!done) return undefined;
  if (!counted || !stretches) return "it has no counts";
  const { positions, upToSymmetry } = counted;
  if (positions.length !== job.depth || upToSymmetry.length !== job.depth) return `it has not ${job.depth} depths`;
  const unfit = positions.findIndex((text, index) => {
    const [all, classes] = [BigInt(text), BigInt(upToSymmetry[index] as string)];
    return all < classes || all > classes * BigInt(SYMMETRIES.length);
  });
  if (unfit >= 0) return `at depth ${unfit + 1} its positions do not go with their number up to symmetry`;

  const firstMoves = replay({ ...job, moves: job.prefix }).position.legalMoves().length;
  const claimed = Number(positions[0]);
  const isAll = job.stretch.path.length === 0 && stretches.length === 0 && outgrown === 0;
  if (isAll ? claimed !== firstMoves : claimed > firstMoves) {
    return `it counts ${claimed} first moves where there are ${firstMoves}`;
  }
  return stretches.length === 0 || followOn(job.stretch, stretches)
    ? undefined
    : "its rest does not follow from its job";
}

/** The last stretch begins where the job stopped, and each other one at the next child of a node on the way there. */
function followOn(given: Stretch, stretches: readonly Stretch[]): boolean {
  const { path: stop } = stretches.at(-1) as Stretch;
  const turning = given.path.findIndex((child, height) => stop[height] !== child);
  const isFurther =
    turning < 0
      ? stop.length > given.path.length
      : turning >= given.floor && (stop[turning] ?? -1) > (given.path[turning] as number);
  const hangFromPath = stretches.slice(0, -1).every(({ path, floor }) => {
    return (
      path.length === floor + 1 &&
      path.every((child, height) => child === (stop[height] ?? -2) + Number(height === floor))
    );
  });
  const floorsRise = stretches.every(({ floor }, index) => floor > (stretches[index - 1]?.floor ?? given.floor - 1));
  return isFurther && hangFromPath && floorsRise;
}
