/** Nothing that a worker says is believed until it has passed here. */
import {
  anyResultFields,
  breachOf,
  type Claim,
  choosesStart,
  claimsOf,
  describeRefusal,
  dotsOf,
  gameOfClaim,
  givenGame,
  isBatch,
  isSurvey,
  type Job,
  KERNEL_MOVES,
  KERNEL_SPAN,
  type Move,
  type Objection,
  PLANNING,
  type Result,
  replay,
  restOf,
  SEARCH_IDS,
  type Sender,
  STRATEGY_TABLE,
  searchId,
  spanOf,
  startsWith,
  type Work,
  warmMovesOf,
} from "@krechy/shared";

/** The kernel finishes the games in hand after its budget is spent. */
const BUDGET_SLACK = 100_000;

/** Far more lines than are ever legal at once. It keeps a hunt's total of such games exact. */
const MOST_OUTGROWN_A_MOVE = 1000;

/** A worker is admitted if it has any of the coordinator's searches, and is believed on the jobs of those alone. */
export function judgeSender({ searches }: Sender, job?: Job): Objection | undefined {
  if (job ? searches.includes(searchId(job)) : SEARCH_IDS.some((id) => searches.includes(id))) return undefined;
  const what = job ? `lacks the search ${searchId(job)}` : "has none of the coordinator's searches in their versions";
  return { reason: "wrong-kernel", detail: `it ${what}; run the same release of Krechy on both` };
}

export function judgeProgress(job: Job, work: Work, best: Claim | undefined): Objection | undefined {
  return judgeWork(job, work) ?? (best && judgeClaim(job, best));
}

/** `known` are games from the job's start that its hunt has seen. */
export function judgeResult(job: Job, result: Result, known: readonly (readonly Move[])[]): Objection | undefined {
  const { work, best, others } = result;
  const claims = claimsOf(result);
  if (others && !isBatch(job)) return implausible("it has the games of a batch, and its job is none");
  const isForeign = (field: string): boolean =>
    field in anyResultFields && !(field in STRATEGY_TABLE[job.strategy].result);
  const [foreign] = Object.entries(result).find(([field, value]) => value !== undefined && isForeign(field)) ?? [];
  if (foreign) return implausible(`the ${job.strategy} search has no "${foreign}" in its result`);
  const histogram = ("histogram" in result && result.histogram) || [];
  if (histogram.reduce((sum, count) => sum + count, 0) > work.games) {
    return implausible("its histogram holds more games than it played");
  }
  if (histogram.some((count, score) => count > 0 && score > (best?.score ?? 0))) {
    return implausible("its histogram holds a score above its best game's");
  }
  if (result.outgrown > MOST_OUTGROWN_A_MOVE * (work.moves + 1)) {
    return implausible(`${result.outgrown} games cannot outgrow the kernel in ${work.moves} moves`);
  }
  if (isSurvey(job)) {
    return work.moves + work.games + work.positions + result.outgrown + claims.length > 0
      ? implausible("a survey does no work of its tree")
      : undefined;
  }
  const objection = judgeWork(job, work) ?? claims.map((claim) => judgeClaim(job, claim)).find(Boolean);
  if (objection) return objection;
  const isIdle = work.moves === 0 && !best && restOf(job, result).length === 0;
  const flaw = isIdle ? disproveIdleness(job, result) : PLANNING[job.strategy].disprove(job, result, known);
  return flaw === undefined ? undefined : implausible(flaw);
}

/** A job can end without a move only if none is left, or if it is too large for the kernel. */
function disproveIdleness(job: Job, { done, outgrown }: Result): string | undefined {
  const game = givenGame(job);
  if (outgrown > 0) {
    const mayOutgrow = spanOf(dotsOf(game)) >= KERNEL_SPAN || warmMovesOf(job).length >= KERNEL_MOVES;
    return mayOutgrow ? undefined : "it calls a game too large that fits the kernel";
  }
  if (!done) return undefined;
  const { position } = replay({ ...game, moves: job.prefix });
  const open = position.legalMoves().length - ("excluded" in job ? job.excluded.length : 0);
  return open > 0 || choosesStart(job) ? "it is done without any work, though moves are open" : undefined;
}

function judgeWork(job: Job, { games, moves, positions }: Work): Objection | undefined {
  if (moves > job.budget + BUDGET_SLACK * (isBatch(job) ? job.batch.length : 1))
    return implausible(`it claims ${moves} moves on a budget of ${job.budget}`);
  const consistent = games <= moves && positions === (STRATEGY_TABLE[job.strategy].unit === "positions" ? moves : 0);
  return consistent
    ? undefined
    : implausible(`${games} games and ${positions} positions do not go with ${moves} moves`);
}

function judgeClaim(job: Job, claim: Claim): Objection | undefined {
  const { score, moves, start, island } = claim;
  const isFromNowhere = isBatch(job) ? !job.batch[island ?? -1] : island !== undefined;
  if (isFromNowhere) return implausible("its game is from none of the job's islands");
  if (score !== moves.length) return illegal(`it claims ${score} for a game of ${moves.length} moves`);
  if (start && !choosesStart(job)) return illegal("it has moved the starting dots");
  if (start && start.length !== job.start.length)
    return illegal(`it starts from ${start.length} dots, not ${job.start.length}`);
  if (!startsWith(moves, job.prefix)) return illegal("its game does not begin with the job's fixed moves");
  const game = gameOfClaim(job, claim);
  const { foul } = replay(game);
  if (foul) return illegal(`${foul.move > 0 ? `at move ${foul.move} of` : "in"} its game, ${describeRefusal(foul)}`);
  const breach = breachOf(job, game);
  return breach ? illegal(`in its game, ${breach}`) : undefined;
}

function illegal(detail: string): Objection {
  return { reason: "illegal-game", detail };
}

function implausible(detail: string): Objection {
  return { reason: "implausible", detail };
}
