/** What a player asks of the search thread. It runs without a pause: the page stops it by ending the thread. */
import { Kernel, type ModuleSource, SoloSearch } from "@krechy/kernel";
import {
  type Game,
  type HuntViewOf,
  type Move,
  SoloHunt,
  sameMove,
  specOf,
  startsWith,
  type Task,
} from "@krechy/shared";
import {
  type EndingReport,
  PROVER,
  REPORT_MILLISECONDS,
  type SearchOrder,
  type SearchReport,
  searchedVariant,
} from "./messages.ts";

/** Once an ending is beaten, its search gets this long in all to beat it by more. */
const IMPROVING_MILLISECONDS = 1000;

/** What a phone can spare for a proof's cache. */
const MEGABYTES = 58;

function begin(task: Task, seed: number, modules: ModuleSource): { hunt: SoloHunt; search: SoloSearch } {
  const variant = searchedVariant(task.from.variant);
  const hunt = new SoloHunt(specOf({ ...task, from: { ...task.from, variant } }), seed, { megabytes: MEGABYTES });
  return { hunt, search: new SoloSearch(new Kernel(variant, modules), hunt) };
}

export function playOn(order: SearchOrder, modules: ModuleSource): void {
  const { position, strategy, seed, maxSeconds = Infinity } = order;
  const warm = order.warm && [{ ...position, moves: [...position.moves, ...order.warm] }];
  const { search } = begin({ strategy, from: position, prefix: position.moves.length, warm }, seed, modules);
  const began = performance.now();
  let reportedAt = began;
  let trying = position.moves;
  for (;;) {
    const seconds = (performance.now() - began) / 1000;
    const end = seconds >= maxSeconds ? "moves" : search.step(order);
    // Most tries die young. Drawing the longest of each report's few keeps the board from flashing.
    const current = search.current();
    if (current.length > trying.length) trying = current;
    if (!end && performance.now() - reportedAt < REPORT_MILLISECONDS) continue;
    postMessage({ work: search.work, seconds, best: search.game.moves, trying, end } satisfies SearchReport);
    if (end) return;
    reportedAt = performance.now();
    trying = position.moves;
  }
}

/** A backward proof of a finished game, until a longer one turns up. */
export function checkEnding(game: Game, modules: ModuleSource): void {
  const { hunt, search } = begin({ strategy: PROVER, from: game, settings: { reorder: 0 } }, 0, modules);
  const score = game.moves.length;
  const provenFrom = (): number => (hunt.status as HuntViewOf<typeof PROVER>).proof.from ?? score;
  const began = performance.now();
  let reportedAt = began;
  const report = (outcome?: Partial<EndingReport>): void => {
    reportedAt = performance.now();
    postMessage({ kept: provenFrom(), seconds: (reportedAt - began) / 1000, ...outcome } satisfies EndingReport);
  };

  let end = search.step({ target: score + 1 });
  for (; !end; end = search.step({ target: score + 1 })) {
    if (performance.now() - reportedAt >= REPORT_MILLISECONDS) report();
  }
  if (end !== "target") return void report({ end: end === "exhausted" ? "optimal" : "incomplete" });

  // The search frees the moves from the last one back, so it has cleared all after the first that differs.
  let longer = search.game.moves;
  const shared = game.moves.findIndex((move, index) => !sameMove(move, longer[index] as Move));
  const enoughAt = performance.now() + IMPROVING_MILLISECONDS;
  while (performance.now() < enoughAt && provenFrom() > shared && !search.step({ target: longer.length + 1 })) {
    if (!startsWith(search.game.moves, game.moves.slice(0, shared))) break;
    longer = search.game.moves;
  }
  report({ end: "beaten", kept: shared + 1, longer });
}
