// Written out, so that the library's users need neither zod nor the DOM for their types.
import type { Game } from "../shared/src/rules/game.ts";

export interface SearchOptions {
  /** A name that `krechy hunt --strategy` takes. The default is "archive". */
  readonly strategy?: string;
  /** The same seed and options give the same game on every machine, unless time or a signal ends the search. */
  readonly seed?: number;
  /** A game to improve, which begins with the position's moves. */
  readonly warm?: Game;
  /** Searches only games that a half turn maps to themselves. */
  readonly symmetric?: boolean;
  /** Whether the search chooses the starting dots of 5T# or 5D#. By default it does for `newGame(variant)` or `newGame(variant, 30)`. */
  readonly freeStart?: boolean;
  /** The strategy's own, as for `krechy hunt --set`. */
  readonly settings?: Readonly<Record<string, number>>;
  /** For the strategy "count": the moves after the position up to which it counts. */
  readonly depth?: number;
  /** Stops at this score. */
  readonly target?: number;
  /** Stops after about this much work, in moves put on a board. */
  readonly maxMoves?: number;
  readonly maxSeconds?: number;
  /** An `AbortSignal`. An aborted search still gives its best game. */
  readonly signal?: { readonly aborted: boolean };
  /** Called with each longer game, and in between some tens of times a second. */
  readonly onProgress?: (progress: SearchProgress) => void;
}

export interface SearchProgress {
  /** The longest game so far, which the referee has replayed. At first it is the warm game or the position. */
  readonly game: Game;
  readonly score: number;
  readonly work: { readonly games: number; readonly moves: number; readonly positions: number };
  readonly seconds: number;
}

export interface SearchResult extends SearchProgress {
  /** "exhausted" means that no longer game follows the position, or that a count is whole; "incomplete" that some games outgrew the board. */
  readonly stoppedBy: "target" | "moves" | "time" | "signal" | "exhausted" | "incomplete";
  readonly seed: number;
  /** Of a count that is exhausted: the distinct positions after 1, 2, 3... further moves, in decimal. */
  readonly counts?: { readonly positions: readonly string[]; readonly upToSymmetry: readonly string[] };
}
