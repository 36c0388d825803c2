/** The farm's games: the best of a variant, and the imports. */
import {
  type Category,
  categoryQuery,
  formatObstacle,
  type OutputFormat,
  type StoredGameView,
  storedGameSchema,
  usualFigure,
  VARIANTS,
} from "@krechy/shared";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { farm } from "../farm/connection.ts";
import { useFetched } from "../farm/use-fetched.ts";
import { words } from "../language/language.ts";
import { Button, Section, Select, Switch } from "../ui/controls.tsx";
import { FigureSelect } from "../ui/figure-select.tsx";
import { Icon } from "../ui/icons.tsx";
import { FamilyGallery, FamilyScores } from "./families.tsx";
import { GALLERY_SIZE, Gallery, Pager, useGameOf } from "./gallery.tsx";
import { GALLERY_REFRESH_SECONDS } from "./refresh.ts";

const OTHER_DOWNLOADS: readonly OutputFormat[] = ["msr", "pentasol", "svg", "png"];

/** With a score, the gallery shows that score's families. */
type Shelf = Category & { readonly score?: number | undefined };

/** What the user picked while watching a hunt. It is still there on the way back from Replay. */
const picked = signal<(Shelf & { readonly huntId: number | undefined }) | undefined>(undefined);

/** Shows the watched hunt's kind of games, until the user picks another. */
export function BestGames({ huntId, huntKind }: { huntId: number | undefined; huntKind: Category }): JSX.Element {
  const shelf = picked.value?.huntId === huntId ? picked.value : undefined;
  const { variant, figure = usualFigure(variant), symmetric = false } = shelf ?? huntKind;
  const hunted = farm.value.status?.hunts.filter((hunt) => hunt.variant === variant).map((hunt) => hunt.figure);
  const score = shelf?.score;
  const kind = { variant, figure, symmetric: symmetric && figure === "cross" };
  const pick = (change: Partial<Shelf>): void => {
    picked.value = { huntId, ...kind, ...change };
  };
  const filter = categoryQuery(kind);
  const games = useFetched(
    `api/games?${filter}&limit=${GALLERY_SIZE}`,
    storedGameSchema.array(),
    GALLERY_REFRESH_SECONDS,
  );
  return (
    <Section class="card best-games" title={words.watch.gallery}>
      <div class="row spread">
        <div class="row shelf-choice">
          <Select
            label={words.variant}
            value={variant}
            options={VARIANTS}
            nameOf={words.variantName}
            onChange={(other) => pick({ variant: other, figure: undefined })}
          />
          <FigureSelect
            variant={variant}
            value={figure}
            others={hunted}
            onChange={(other) => pick({ figure: other })}
          />
          {figure === "cross" && (
            <Switch label={words.watch.symmetric} on={kind.symmetric} onChange={(on) => pick({ symmetric: on })} />
          )}
        </div>
        {games?.[0] && <Downloads record={games[0]} kind={kind} filter={filter} />}
      </div>
      <p>{words.record.marks(kind)}</p>
      <FamilyScores key={filter} filter={filter} score={score} onPick={(other) => pick({ score: other })} />
      {score !== undefined && <FamilyGallery key={`${score} ${filter}`} filter={filter} score={score} />}
      {score === undefined && games && <Gallery games={games} />}
    </Section>
  );
}

export function Imports(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <Section class="card imports" title={words.watch.imports}>
      <Button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? words.watch.hideImports : words.watch.listImports}
      </Button>
      {isOpen && <ImportPages />}
    </Section>
  );
}

function ImportPages(): JSX.Element {
  // For each page after the first, the id that its games come before.
  const [bounds, setBounds] = useState<readonly number[]>([]);
  const query = new URLSearchParams({ origin: "imported", sort: "newest", limit: String(GALLERY_SIZE + 1) });
  if (bounds.length > 0) query.set("before", String(bounds.at(-1)));
  const games = useFetched(`api/games?${query}`, storedGameSchema.array(), GALLERY_REFRESH_SECONDS);
  const nextBound = games?.[GALLERY_SIZE] && games[GALLERY_SIZE - 1]?.id;
  return (
    <>
      <Pager
        labels={[words.watch.newer, words.watch.older]}
        onBack={bounds.length > 0 ? () => setBounds(bounds.slice(0, -1)) : undefined}
        onNext={nextBound ? () => setBounds([...bounds, nextBound]) : undefined}
      />
      {games && <Gallery games={games.slice(0, GALLERY_SIZE)} />}
    </>
  );
}

function Downloads({ record, kind, filter }: { record: StoredGameView; kind: Category; filter: string }): JSX.Element {
  const game = useGameOf(record);
  const address = (format: OutputFormat): string => `api/record?${filter}&format=${format}&language=${words.language}`;
  return (
    <div class="row downloads">
      <a class="button primary" href={address("krechy")} download>
        <Icon name="save" />
        {words.watch.download(words.watch.kind(kind))}
      </a>
      {OTHER_DOWNLOADS.filter((format) => game && !formatObstacle(game, format)).map((format) => (
        <a key={format} class="button plain" href={address(format)} download>
          {format === "pentasol" ? "Pentasol" : format.toUpperCase()}
        </a>
      ))}
    </div>
  );
}
