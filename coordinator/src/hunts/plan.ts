/** From a request to a hunt: its games are read, and those to be stored are picked out. */
import {
  changeTerms,
  checkStartFits,
  DEFAULT_VARIANT,
  describeProblem,
  findsGames,
  type Game,
  type HuntRequest,
  type HuntSpec,
  type IllegalReading,
  isFreeVariant,
  KERNEL_SPAN,
  KrechyError,
  type LegalReading,
  leavesNoMove,
  namedIfKnown,
  newGame,
  parseStartWord,
  problemError,
  type ReadOptions,
  readFigure,
  readGame,
  STRATEGY_TABLE,
  type Start,
  spanOf,
  specOf,
  type Terms,
  type Variant,
  variantFor,
} from "@krechy/shared";

export interface HuntPlan {
  readonly spec: HuntSpec;
  readonly seed?: number;
  readonly terms: Terms;
  /** The whole warm games, longest first, which are stored as imports. */
  readonly warm: readonly LegalReading[];
  /** The whole game that the fixed moves were taken from. */
  readonly from?: Game;
  /** The same as it was read, where a search of a tree has it to beat. */
  readonly toBeat?: LegalReading;
}

type GameField = "start" | "from" | "warm";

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
  const { strategy, seed, prefix } = request;
  if (prefix !== undefined && request.from === undefined) throw problemError({ reason: "prefix-without-game" });
  const start = request.start === undefined ? undefined : readStart(String(request.start), request.variant);
  const given = readWarmGames([request.warm ?? []].flat(), { variant: request.variant, start });
  const warm = [...new Set(given)].sort((a, b) => b.game.moves.length - a.game.moves.length);
  const named = request.variant ?? warm[0]?.game.variant;
  const reading = request.from === undefined ? undefined : readField("from", request.from, { variant: named, start });
  const from = reading?.game;
  const variant = named ?? (start === undefined ? DEFAULT_VARIANT : variantFor(start));
  const bare = { ...(warm[0]?.game ?? newGame(variant, start)), moves: [] };
  const freeStart = !from && isFreeVariant(bare.variant);
  const spec = specOf({ ...request, from: from ?? bare, warm: given.map(({ game }) => game), freeStart });
  // A position that is only there to be played on from is no game to beat, and is not stored.
  const isStub = from?.moves.length === spec.prefix.length && !leavesNoMove(spec);
  const toBeat = STRATEGY_TABLE[strategy].exhaustive && findsGames(strategy) && !isStub ? reading : undefined;
  return {
    spec,
    seed,
    terms: changeTerms({}, request),
    warm: toBeat && "warm" in spec ? [toBeat] : warm,
    from,
    toBeat,
  };
}

function readStart(text: string, variant?: Variant): Start {
  const word = parseStartWord(text);
  const read = word === undefined ? readFigure(text) : { dots: word };
  if ("error" in read) throw new IllegalGameError({ legal: false, error: read.error }, "start");
  checkStartFits(read.dots, variant);
  if (typeof read.dots === "object" && spanOf(read.dots) > KERNEL_SPAN) {
    throw problemError({ reason: "start-too-wide", span: KERNEL_SPAN });
  }
  return namedIfKnown(read.dots, variant);
}

/** Unless a variant is named, the first game's holds for all. Equal texts give the same object. */
function readWarmGames(texts: readonly string[], { variant, start }: ReadOptions): LegalReading[] {
  const readings = new Map<string, LegalReading>();
  return texts.map((text) => {
    const reading = readings.get(text) ?? readField("warm", text, { variant, start });
    readings.set(text, reading);
    variant ??= reading.game.variant;
    return reading;
  });
}

function readField(field: GameField, text: string, options: ReadOptions): LegalReading {
  const reading = readGame(text, options);
  if (!reading.legal) throw new IllegalGameError(reading, field);
  return reading;
}
