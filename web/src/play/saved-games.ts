/** The games that this browser keeps, and the one way in which the player's work is replaced. */

import {
  categoryLabel,
  categoryOfSearch,
  countSchema,
  DEFAULT_VARIANT,
  figureOf,
  type Game,
  isCross,
  isFigureName,
  type Move,
  movesCodec,
  newGame,
  pointsCodec,
  replay,
  samePoints,
  VARIANTS,
} from "@krechy/shared";
import { batch, signal } from "@preact/signals";
import * as z from "zod";
import { dismissFailure } from "../ui/notice.tsx";
import { savedSignal } from "../ui/saved-signal.ts";
import { earlierGamesAfter } from "./earlier-games.ts";
import { confirmLosses, type Loss } from "./loss-question.tsx";
import { countOwnMoves, ownPartsOf, withOwnGame } from "./own-moves.ts";
import { beginsWith, firstMoves, type Session, sessionOf, shownGame, withMove } from "./session.ts";
import { gameOf, handPlacedDots, type StartDraft, setDraft, startDraft } from "./start-draft.ts";

const gameSchema = z.object({ variant: z.enum(VARIANTS), start: pointsCodec, moves: movesCodec });
const sessionSchema: z.ZodType<Session> = z.object({
  line: gameSchema,
  shown: countSchema,
  ownMoves: countSchema,
  before: z.lazy(() => sessionSchema).optional(),
});

const isLegal = (game: Game | null): boolean => game === null || (game.start.length > 0 && !replay(game).foul);
const isSound = ({ line, shown, before }: Session): boolean =>
  isLegal(line) && shown <= line.moves.length && (!before || isSound(before));

export const session = savedSignal<Session>("game", sessionSchema, sessionOf(newGame(DEFAULT_VARIANT)), isSound);

export const earlierGames = savedSignal<Session[]>("earlier", z.array(sessionSchema), [], (games) =>
  games.every(isSound),
);

/** The player's own games that were saved, shared or wiped, and so may come back from outside. They are never shown. */
const departedGames = savedSignal<Game[]>("own", z.array(gameSchema), []);

/** By the label of each category, the longest game that the player made alone. */
export const personalBests = savedSignal("bests", z.record(z.string(), gameSchema), {}, (bests) =>
  Object.values(bests).every(isLegal),
);

/** The player's best game in the category of this one. */
export function personalBest(game: Game): Game | undefined {
  return personalBests.value[categoryLabel(categoryOfSearch(game))];
}

export const computersGame = savedSignal<Game | null>("computer", gameSchema.nullable(), null, isLegal);

/** Counts the replacements in this tab. Each brings the board into view. */
export const replacements = signal(0);

/** Goes on from the present session. One move that gives way to another is a correction, and is not kept. */
export function changeSession(next: Session, spared = 1): void {
  const present = session.value;
  const earlier = earlierGamesAfter(earlierGames.value, present, next.line, spared);
  const changed = earlier.length !== earlierGames.value.length || earlier[0] !== earlierGames.value[0];
  batch(() => {
    if (changed) earlierGames.value = earlier;
    session.value = next;
  });
}

/** Puts an earlier game on the board, and the present one among the earlier games. */
export function bringBack(earlier: Session): void {
  changeSession(earlier, 0);
  replacements.value++;
}

function ownMovesOf(game: Game): number {
  const atHand = [session.value, ...earlierGames.value].flatMap(ownPartsOf);
  return countOwnMoves(game, [...atHand, ...Object.values(personalBests.value), ...departedGames.value]);
}

/** For a game that leaves the page: as much of it as is the player's own still is when it comes back. */
export function rememberOwnMoves(game: Game): void {
  const own = firstMoves(game, ownMovesOf(game));
  if (own.moves.length > 0) departedGames.value = withOwnGame(departedGames.value, own);
}

export function playMove(move: Move): void {
  dismissFailure();
  const next = withMove(session.value, move);
  changeSession(next);
  if (next.ownMoves >= next.shown && next.shown > (personalBest(next.line)?.moves.length ?? 0)) {
    personalBests.value = { ...personalBests.value, [categoryLabel(categoryOfSearch(next.line))]: shownGame(next) };
  }
}

/** All that the player has made: the game with its undone moves, and the dots on the start sheet. */
interface Work {
  readonly session: Session;
  readonly draft: StartDraft | null;
}

/**
 * Every replacement of the game or of the start sheet goes through here, unless Undo takes it back. If anything would
 * be lost, it asks first and offers to save that. Returns whether the change was made.
 */
export async function replaceWork(change: Partial<Work>): Promise<boolean> {
  const present: Work = { session: session.value, draft: startDraft.value };
  const next = { ...present, ...change };
  const losses = lossesBetween(present, next);
  if (losses.length > 0 && !(await confirmLosses(losses))) return false;
  // The answer does not cover what another tab did while the question stood.
  if (session.value !== present.session || startDraft.value !== present.draft) return replaceWork(change);
  batch(() => {
    if (next.session !== present.session) rememberOwnMoves(present.session.line);
    session.value = next.session;
    setDraft(next.draft);
    replacements.value++;
  });
  dismissFailure();
  return true;
}

function lossesBetween(present: Work, next: Work): Loss[] {
  const { line, shown } = present.session;
  const keptStarts = [next.session.line.start, next.draft?.start ?? []];
  const isKept = ({ start }: Pick<Game, "start">): boolean => keptStarts.some((kept) => samePoints(kept, start));
  const losses: Loss[] = [];
  if (next.session !== present.session) {
    const losesMoves = line.moves.length > 0 && !beginsWith(next.session.line, line);
    const losesStart = !isCross(line) && !isFigureName(figureOf(line)) && !isKept(line);
    if (losesMoves || losesStart) losses.push({ game: line, undone: line.moves.length - shown });
    for (let { before } = present.session; before; { before } = before) {
      const earlier = before.line;
      const held = [
        line,
        next.session.line,
        ...earlierGames.value.map((kept) => kept.line),
        ...losses.map(({ game }) => game),
      ];
      if (held.some((game) => beginsWith(game, earlier))) continue;
      losses.push({ game: earlier, undone: earlier.moves.length - before.shown });
    }
  }
  const placed = handPlacedDots(line.start);
  if (placed && !isKept(placed)) losses.push({ game: gameOf(placed), undone: 0 });
  return losses;
}

/** Puts another game on the board, and closes the start sheet. Returns whether it did. */
export function replaceGame(next: Session): Promise<boolean> {
  return replaceWork({ session: { ...next, ownMoves: ownMovesOf(next.line) }, draft: null });
}

/** Begins a game from the chosen dots. If they are those of the game in play, that game goes on. */
export function playFromDraft(draft: StartDraft): Promise<boolean> {
  const game = gameOf(draft);
  return beginsWith(session.value.line, game) ? replaceWork({ draft: null }) : replaceGame(sessionOf(game));
}
