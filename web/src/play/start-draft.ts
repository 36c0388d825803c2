/** The starting dots that the player is laying out. The game in play is untouched until they are taken. */
import {
  cross,
  crossVariantOf,
  dotsOfStart,
  FIGURE_NAMES,
  FREE_VARIANTS,
  type FreeVariant,
  type Game,
  isCross,
  newGame,
  type Point,
  pointsCodec,
  readGame,
  samePoints,
  writeGame,
} from "@krechy/shared";
import { signal } from "@preact/signals";
import * as z from "zod";
import { savedSignal } from "../ui/saved-signal.ts";

export interface StartDraft {
  readonly variant: FreeVariant;
  readonly start: readonly Point[];
  /** How many dots are to be placed; by default as many as the cross has. */
  readonly dots?: number;
}

/** Null while the player is not choosing a start. */
export const startDraft = savedSignal<StartDraft | null>(
  "start",
  z.object({ variant: z.enum(FREE_VARIANTS), start: pointsCodec, dots: z.int().positive().optional() }).nullable(),
  null,
  (draft) => draft === null || fitsInFile(draft),
);

type Dots = readonly Point[];

/** The sheet's earlier and undone layouts, the nearest last. They outlast a visit to another view, but no reload. */
export const draftHistory = signal<{ readonly undo: readonly Dots[]; readonly redo: readonly Dots[] }>({
  undo: [],
  redo: [],
});

/** Opens, changes or closes the sheet. A change of its dots can be undone. */
export function setDraft(next: StartDraft | null): void {
  const present = startDraft.value;
  if (!present || !next) draftHistory.value = { undo: [], redo: [] };
  else if (next.start !== present.start) {
    draftHistory.value = { undo: [...draftHistory.value.undo, present.start], redo: [] };
  }
  startDraft.value = next;
}

/** Undoes a change of the dots with -1, and redoes one with 1. */
export function stepDraft(way: 1 | -1): void {
  const present = startDraft.value;
  const { undo, redo } = draftHistory.value;
  const start = (way === 1 ? redo : undo).at(-1);
  if (!present || !start) return;
  draftHistory.value =
    way === 1
      ? { undo: [...undo, present.start], redo: redo.slice(0, -1) }
      : { undo: undo.slice(0, -1), redo: [...redo, present.start] };
  startDraft.value = { ...present, start };
}

/** The sheet as it opens: with the game's dots, unless those are the cross of another length of line. */
export function draftFor(variant: FreeVariant, present: Game): StartDraft {
  const start = isCross(present) ? cross(variant) : present.start;
  return { variant, start, dots: start.length };
}

/** The layout that only the sheet holds: the one in view or, if all that was undone, the one that Redo leads to. */
export function handPlacedDots(gameStart: Dots): StartDraft | undefined {
  const draft = startDraft.value;
  if (!draft) return undefined;
  const ready = [[], ...FIGURE_NAMES.map((name) => dotsOfStart(name, draft.variant)), gameStart];
  const layouts = [draft.start, ...draftHistory.value.redo];
  const start = layouts.find((dots) => !ready.some((other) => samePoints(dots, other)));
  return start && { ...draft, start };
}

/** The draft as a game that a file can hold: in its own variant once it has a dot. */
export function gameOf(draft: StartDraft): Game {
  return draft.start.length > 0 ? newGame(draft.variant, draft.start) : sketchOf(draft);
}

/** The draft as a game without moves, under rules that also take an empty sheet. */
export function sketchOf({ variant, start }: StartDraft): Game {
  return { variant: crossVariantOf(variant), start, moves: [] };
}

/** A start that the reader would refuse could be played, but never saved or shared. */
export function fitsInFile(draft: StartDraft): boolean {
  const sketch = sketchOf(draft);
  return draft.start.length === 0 || readGame(writeGame(sketch, "krechy"), { variant: sketch.variant }).legal;
}
