/** The game that Replay shows, its address, and how far the user has got in it. */
import {
  countSchema,
  dotsOf,
  formatPoint,
  type Game,
  type Metadata,
  type Note,
  type ReadError,
  type StoredGameView,
} from "@krechy/shared";
import { signal } from "@preact/signals";
import * as z from "zod";
import { fragmentFor, type Input } from "../files/link.ts";
import { words } from "../language/language.ts";
import { dismissNotice } from "../ui/notice.tsx";
import { savedSignal } from "../ui/saved-signal.ts";
import { compareAddress, gameAddress, goToView } from "../view.ts";

export const SHELF_PLACES = ["yourGame", "earlierGame", "yourBest", "computersGame", "showcase"] as const;

export interface Replayed {
  readonly game: Game;
  readonly metadata?: Metadata;
  /** The file's name. */
  readonly name?: string;
  /** Its place on the shelf, which is named in the language of the moment. */
  readonly shelved?: (typeof SHELF_PLACES)[number];
  /** The farm's account of where the game came from. */
  readonly stored?: StoredGameView;
  /** Why the game stops where it does, if its file goes on with a wrong or mistyped move. */
  readonly error?: ReadError;
  readonly notes?: readonly Note[];
  /** The link that it came in, which stays in the address with all its faults. */
  readonly fragment?: string;
  /** The file or text that it came in, which may have to be read again under other rules. */
  readonly input?: Input;
  /** The game that it is being compared with. */
  readonly other?: Replayed;
}

export const replayed = signal<Replayed | undefined>(undefined);

/** The move at which Replay last stood, and the dots of its game, which are the same in every format. */
const lastPlace = savedSignal("replay", z.object({ of: z.string(), shown: countSchema }).nullable(), null);

/** How many of a game's moves Replay begins by showing. */
export function placeIn(game: Game): number {
  const place = lastPlace.peek();
  return Math.min(game.moves.length, place?.of === keyOf(game) ? place.shown : Infinity);
}

export function placeAt(game: Game, shown: number): void {
  lastPlace.value = { of: keyOf(game), shown };
}

function keyOf(game: Game): string {
  return dotsOf(game).map(formatPoint).join("");
}

/** For a game that the user opens anew, which starts at its end. */
export function forgetPlace(): void {
  lastPlace.value = null;
}

export function showReplay(next: Replayed): void {
  dismissNotice();
  replayed.value = next;
  goToView("replay", addressOf(next));
  scrollTo(0, 0);
}

/**
 * An address that opens the same again. A comparison has none unless the farm holds both games, and nor has the
 * beginning of a faulty file, which would pass for the whole, or a game that this browser keeps, which may change.
 */
export function addressOf({ game, metadata, stored, shelved, error, fragment, other }: Replayed): string | undefined {
  if (other) return stored && other.stored && compareAddress(stored.id, other.stored.id);
  if (stored) return gameAddress(stored.id);
  return fragment ?? (error || (shelved && shelved !== "showcase") ? undefined : fragmentFor(game, metadata));
}

export function titleOf({ name, shelved }: Replayed): string {
  return name ?? (shelved ? words.replay.shelved[shelved] : words.play.game);
}

/** Whether the game is known to be only the beginning of what its file or link was meant to hold. */
export function isBeginning({ error, notes = [] }: Replayed): boolean {
  return error !== undefined || notes.some(({ kind }) => kind === "cut-link");
}

/** Called when the next file fails to open, so that the earlier file's faults are not taken for its own. */
export function forgetFaultyFile(): void {
  const shown = replayed.value;
  if (shown?.error || shown?.notes?.length) replayed.value = undefined;
}
