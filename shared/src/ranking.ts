/** Many files marked at once, as a teacher marks a class: who scored what, and who handed in the same game. */
import type { Reading } from "./formats/reading.ts";
import { categoryOfSearch, unusualFigure } from "./rules/category.ts";
import type { Game } from "./rules/game.ts";
import { gameKey } from "./rules/symmetry.ts";
import { VARIANTS } from "./rules/variant.ts";

/** Two pupils may well make the same few moves and then the same mistake. */
const FEWEST_MOVES_OF_WRONG_COPY = 10;

export interface Submission {
  /** The file's name, with any subfolders. */
  readonly name: string;
  readonly reading: Reading;
}

export interface Mark {
  /** Equal scores share one. Null for a file that was not understood, or has other rules or another start than most. */
  readonly rank: number | null;
  readonly author: string;
  /** The highest file with the same game, up to symmetry, translation and move order. It need not be the original. */
  readonly copyOf: string | null;
  /** The same, and for that highest file its first copy. */
  readonly sameAs: string | null;
}

/** Best first. A game with a wrong move counts up to that move. */
export function rankSubmissions<Entry extends Submission>(entries: readonly Entry[]): (Entry & Mark)[] {
  const competes = competitionOf(entries.flatMap(({ reading }) => reading.game ?? []));
  const { compare } = new Intl.Collator("en", { numeric: true });
  const sorted = entries
    .map((entry) => ({ entry, isRanked: competes(entry.reading), score: entry.reading.game?.moves.length ?? -1 }))
    .sort(
      (a, b) =>
        Number(b.isRanked) - Number(a.isRanked) ||
        b.score - a.score ||
        Number(b.entry.reading.legal) - Number(a.entry.reading.legal) ||
        compare(a.entry.name, b.entry.name),
    );
  const firsts = new Map<string, { name: string; sameAs: string | null }>();
  let rank = 0;
  return sorted.map(({ entry, isRanked, score }, index) => {
    if (score !== sorted[index - 1]?.score) rank = index + 1;
    const key = copyKey(entry.reading);
    const first = key === undefined ? undefined : firsts.get(key);
    const copyOf = first?.name ?? null;
    const author = entry.reading.metadata?.author ?? entry.name.replace(/\.\w+$/, "");
    const marked = { ...entry, rank: isRanked ? rank : null, author, copyOf, sameAs: copyOf };
    if (first) first.sameAs ??= entry.name;
    else if (key !== undefined) firsts.set(key, marked);
    return marked;
  });
}

/** Tells whether a file plays by the rules and from the start of most games: a `start:` line must not win a class. */
function competitionOf(games: readonly Game[]): (reading: Reading) => boolean {
  const startOf = (game: Game): string => unusualFigure(categoryOfSearch(game)) ?? "";
  const kinds = new Map<string, { game: Game; start: string; files: number }>();
  for (const game of games) {
    const start = startOf(game);
    kinds.set(game.variant + start, { game, start, files: (kinds.get(game.variant + start)?.files ?? 0) + 1 });
  }
  const [usual] = [...kinds.values()].sort(
    (a, b) =>
      b.files - a.files ||
      a.start.length - b.start.length ||
      VARIANTS.indexOf(a.game.variant) - VARIANTS.indexOf(b.game.variant),
  );
  return (reading) => {
    if (!usual || !reading.game || startOf(reading.game) !== usual.start) return false;
    return (reading.legal ? reading.variants : [reading.variant]).includes(usual.game.variant);
  };
}

function copyKey(reading: Reading): string | undefined {
  if (reading.legal) return reading.game.moves.length > 0 ? shapeKey(reading.game) : undefined;
  const { game, error } = reading;
  if (!game || !error.wrongMove || game.moves.length < FEWEST_MOVES_OF_WRONG_COPY) return undefined;
  return `wrong ${shapeKey({ ...game, moves: [...game.moves, error.wrongMove] })}`;
}

/** Another variant's label hides no copy. */
function shapeKey(game: Game): string {
  return gameKey({ ...game, variant: "5T" });
}
