/** The different shapes that the farm holds at a score: counted, shown, and laid over each other. */
import { type FamilyView, familyCountSchema, familySchema, MAX_GAME_MOVES } from "@krechy/shared";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useFetched } from "../farm/use-fetched.ts";
import { words } from "../language/language.ts";
import { Button } from "../ui/controls.tsx";
import { compareAddress } from "../view.ts";
import { Exhibit, GALLERY_SIZE, Pager, useStoredGame } from "./gallery.tsx";
import { GALLERY_REFRESH_SECONDS } from "./refresh.ts";
import { useSteadyRows } from "./rows.tsx";

/** The game that waits for a second one, which may have another score. */
const firstOfPair = signal<number | undefined>(undefined);

interface ScoresProps {
  /** The query string that names the category. */
  readonly filter: string;
  readonly score: number | undefined;
  readonly onPick: (score: number | undefined) => void;
}

/** A button for each of the highest scores, and a field for any other. */
export function FamilyScores({ filter, score: picked, onPick }: ScoresProps): JSX.Element | null {
  const counts = useFetched(`api/families?${filter}`, familyCountSchema.array(), GALLERY_REFRESH_SECONDS);
  const [buttons, pointing] = useSteadyRows(
    counts?.map(({ score, families }) => (
      <Button key={score} aria-pressed={score === picked} onClick={() => onPick(score === picked ? undefined : score)}>
        <b>{score}</b> {words.watch.families(families)}
      </Button>
    )),
    true,
  );
  if (buttons.length === 0) return null;
  return (
    <div class="families">
      <div class="row" {...pointing}>
        {buttons}
        <div class="field">
          <input
            type="number"
            inputMode="numeric"
            min={0}
            max={MAX_GAME_MOVES}
            aria-label={words.watch.familiesOfScore}
            placeholder={words.watch.anyScore}
            value={picked ?? ""}
            onInput={({ currentTarget: input }) => {
              if (input.validity.valid) onPick(input.value === "" ? undefined : input.valueAsNumber);
            }}
          />
        </div>
      </div>
      <p class="quiet">
        {words.watch.familyMeaning} {picked === undefined ? words.watch.pickScore : words.watch.pickTwo}
      </p>
    </div>
  );
}

/** Each family by its first game. Give it a new key for another filter or score. */
export function FamilyGallery({ filter, score }: { filter: string; score: number }): JSX.Element | null {
  const families = useFetched(`api/families/${score}?${filter}`, familySchema.array(), GALLERY_REFRESH_SECONDS);
  const [first, setFirst] = useState(0);
  if (!families) return null;
  if (families.length === 0) return <p class="quiet">{words.watch.noFamilies(score)}</p>;
  const next = first + GALLERY_SIZE;
  return (
    <>
      {families.length > GALLERY_SIZE && (
        <Pager
          labels={[words.watch.older, words.watch.newer]}
          onBack={first > 0 ? () => setFirst(first - GALLERY_SIZE) : undefined}
          onNext={next < families.length ? () => setFirst(next) : undefined}
        />
      )}
      <ul class="gallery">
        {families.slice(first, next).map((family) => (
          <FamilyExhibit key={family.family} family={family} />
        ))}
      </ul>
    </>
  );
}

function FamilyExhibit({ family: { gameId, games } }: { family: FamilyView }): JSX.Element | null {
  const stored = useStoredGame(gameId);
  const other = firstOfPair.value;
  if (!stored) return null;
  const mark = (): void => {
    firstOfPair.value = other === gameId ? undefined : gameId;
  };
  const compare = (first: number): void => {
    firstOfPair.value = undefined;
    location.hash = compareAddress(first, gameId);
  };
  return (
    <Exhibit stored={stored}>
      <div class="pairing">
        {games > 1 && <small>{words.watch.gamesInFamily(games)}</small>}
        {other === undefined || other === gameId ? (
          <Button aria-pressed={other === gameId} onClick={mark}>
            {words.watch.compare}
          </Button>
        ) : (
          <Button onClick={() => compare(other)}>{words.watch.compareWith(other)}</Button>
        )}
      </div>
    </Exhibit>
  );
}
