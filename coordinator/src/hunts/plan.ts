/** From a request to what it means: games read, prefix cut, and contradictions refused. */
import {
  accepts,
  changeTerms,
  DEFAULT_VARIANT,
  describeProblem,
  firstAsymmetricMove,
  type Game,
  type HuntRequest,
  hasOfficialStart,
  hasSearch,
  type IllegalReading,
  inPairOrder,
  isFreeVariant,
  KrechyError,
  type LegalReading,
  type Move,
  newGame,
  problemError,
  readGame,
  replay,
  STRATEGY_TABLE,
  samePoint,
  samePoints,
  type Terms,
  type Variant,
} from "@krechy/shared";
import type { HuntSpec } from "./hunt.ts";

export interface HuntPlan {
  readonly spec: HuntSpec;
  readonly seed?: number;
  readonly terms: Terms;
  /** The whole warm games, longest first, which are stored as imports. */
  readonly warm: readonly LegalReading[];
  /** The whole game that the fixed moves were taken from. */
  readonly from?: Game;
  /** The same as it was read, for a search of a tree that is not given it to improve. */
  readonly toBeat?: LegalReading;
}

type GameField = "from" | "warm";

/** A game that a request holds cannot be read, or breaks the rules. */
export class IllegalGameError extends KrechyError {
  readonly field?: GameField;
  readonly reading: IllegalReading;

  constructor(reading: IllegalReading, field?: GameField) {
    const problem = { reason: "illegal-game", field, error: reading.error } as const;
    super(describeProblem(problem));
    this.problem = problem;
    this.field = field;
    this.reading = reading;
  }
}

export function planHunt(request: HuntRequest): HuntPlan {
  const { strategy, seed, depth } = request;
  const settings = Object.keys(request.settings ?? {}).length > 0 ? request.settings : undefined;
  checkInputs({ ...request, settings });
  // A proof has the whole of that game to beat, however much of it is fixed.
  const toBeat = accepts(strategy, "backwards") ? request.from : undefined;
  const given =
    toBeat === undefined
      ? readWarmGames([request.warm ?? []].flat(), request.variant)
      : [readField("from", toBeat, request.variant)];
  const warm = [...new Set(given)].sort((a, b) => b.game.moves.length - a.game.moves.length);
  const [longest] = warm;
  const fromReading =
    request.from === undefined ? undefined : readField("from", request.from, request.variant ?? longest?.game.variant);
  const from = fromReading?.game;
  const { variant, start } = from ?? longest?.game ?? newGame(request.variant ?? DEFAULT_VARIANT);
  const freeStart = (isFreeVariant(variant) && !from) || undefined;
  if (!hasSearch({ strategy, variant })) throw problemError({ reason: "search-unsupported", strategy, variant });
  if (freeStart && !accepts(strategy, "freeStart")) {
    throw problemError({ reason: "free-start-unsupported", strategy, variant });
  }
  const symmetric = request.symmetric || undefined;
  if (symmetric && !(hasSearch({ strategy, variant, symmetric }) && hasOfficialStart({ variant, start }))) {
    throw problemError({ reason: "symmetric-unsupported", strategy, variant });
  }
  const moves = from?.moves ?? [];
  if (request.prefix !== undefined && request.prefix > moves.length) {
    throw problemError({ reason: "prefix-too-long", prefix: request.prefix, moves: moves.length });
  }
  const backwards = (toBeat !== undefined && request.prefix === undefined && moves.length > 0) || undefined;
  const fixed = { variant, start, moves: moves.slice(0, backwards ? 0 : request.prefix) };
  if (symmetric) checkSymmetric("from", fixed);
  for (const [index, { game }] of given.entries()) {
    const number = given.length > 1 ? index + 1 : undefined;
    if (symmetric) checkSymmetric("warm", game, number);
    checkGoesOn(freeStart ? { ...fixed, start: game.start } : fixed, game, number);
  }
  const arrange = (game: Game): Game => (symmetric ? inPairOrder(game) : game);
  const prefix = arrange(fixed).moves;
  const [first, ...others] = warm.map(({ game }) => ({
    start: freeStart ? game.start : start,
    moves: arrange(game).moves.filter((move) => !hasDotOf(fixed, move)),
  }));
  // A position that is only there to be played on from is no game to beat, and is not stored.
  const isStub = from?.moves.length === prefix.length && replay(from).position.legalMoves().length > 0;
  const moreWarm = others.length > 0 ? others : undefined;
  return {
    spec: {
      variant,
      strategy,
      start,
      prefix,
      warm: first?.moves,
      freeStart,
      settings,
      moreWarm,
      symmetric,
      depth,
      backwards,
    },
    seed,
    terms: changeTerms({}, request),
    warm: isStub && toBeat !== undefined ? [] : warm,
    from,
    toBeat: STRATEGY_TABLE[strategy].exhaustive && !accepts(strategy, "depth") && !isStub ? fromReading : undefined,
  };
}

function checkInputs({ strategy, prefix, from, warm, settings, depth }: HuntRequest): void {
  if (prefix !== undefined && from === undefined) throw problemError({ reason: "prefix-without-game" });
  if (warm !== undefined && !accepts(strategy, "warm")) throw problemError({ reason: "warm-unsupported", strategy });
  if (settings && !accepts(strategy, "settings")) throw problemError({ reason: "settings-unsupported", strategy });
  const hasDepth = accepts(strategy, "depth");
  if (hasDepth && depth === undefined) throw problemError({ reason: "depth-needed" });
  if (!hasDepth && depth !== undefined) throw problemError({ reason: "depth-unsupported", strategy });
}

/** Unless a variant is named, the first game's holds for all. Equal texts give the same object. */
function readWarmGames(texts: readonly string[], named?: Variant): LegalReading[] {
  const readings = new Map<string, LegalReading>();
  let variant = named;
  return texts.map((text) => {
    const reading = readings.get(text) ?? readField("warm", text, variant);
    readings.set(text, reading);
    variant ??= reading.game.variant;
    return reading;
  });
}

function readField(field: GameField, text: string, variant?: Variant): LegalReading {
  const reading = readGame(text, { variant });
  if (!reading.legal) throw new IllegalGameError(reading, field);
  return reading;
}

function checkSymmetric(field: GameField, game: Game, number?: number): void {
  const move = firstAsymmetricMove(game);
  if (move !== undefined) throw problemError({ reason: "not-symmetric", field, move, game: number });
}

/** A warm game may play the fixed moves in any order. */
function checkGoesOn(fixed: Game, warm: Game, number?: number): void {
  const mismatch = { reason: "warm-mismatch", game: number } as const;
  if (!samePoints(fixed.start, warm.start)) throw problemError(mismatch);
  const { position } = replay(fixed);
  const clash = warm.moves.findIndex((move) => !hasDotOf(fixed, move) && position.play(move));
  if (clash >= 0) throw problemError({ ...mismatch, field: "warm", move: clash + 1 });
  const lacking = fixed.moves.findIndex((move) => !hasDotOf(warm, move));
  if (lacking >= 0) throw problemError({ ...mismatch, field: "from", move: lacking + 1 });
}

function hasDotOf({ moves }: Game, { dot }: Move): boolean {
  return moves.some((move) => samePoint(move.dot, dot));
}
