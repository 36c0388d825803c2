/** News of a game of the farm's own that is longer than any that we know of. */
import { categoryLabel, countSchema, type NewRecord, newRecordSchema } from "@krechy/shared";
import type { JSX } from "preact";
import * as z from "zod";
import { Thumbnail } from "../board/thumbnail.tsx";
import { hasFarm } from "../farm/connection.ts";
import { useFetched } from "../farm/use-fetched.ts";
import { words } from "../language/language.ts";
import { IconButton } from "../ui/controls.tsx";
import { Icon } from "../ui/icons.tsx";
import { savedSignal } from "../ui/saved-signal.ts";
import { view } from "../view.ts";
import { ReplayLink, useGameOf, useStoredGame } from "./gallery.tsx";
import { Provenance } from "./provenance.tsx";

/** For each category, the score whose banner the user has put away. Watch shows it all the same. */
const dismissed = savedSignal("dismissed-records", z.record(z.string(), countSchema), {});

export function RecordBanners(): JSX.Element | null {
  return hasFarm.value ? <Banners /> : null;
}

function Banners(): JSX.Element {
  const records = useFetched("api/records", newRecordSchema.array(), Infinity) ?? [];
  return (
    <div class="banners" aria-live="polite">
      {records.map((record) => (
        <RecordBanner key={categoryLabel(record)} record={record} />
      ))}
    </div>
  );
}

function RecordBanner({ record }: { record: NewRecord }): JSX.Element | null {
  const stored = useStoredGame(record.gameId);
  const game = useGameOf(stored);
  const inWatch = view.value === "watch";
  const putAway = dismissed.value;
  if (!stored || !game || (!inWatch && putAway[categoryLabel(record)] === record.score)) return null;
  const title = words.record.title(record.score, words.watch.kind(record));
  return (
    <section class="card banner" aria-label={title}>
      <Thumbnail game={game} />
      <div class="news">
        <h2>{title}</h2>
        <p>{words.record.marks(record)}</p>
        <Provenance stored={stored} />
      </div>
      <div class="row">
        <a class="button primary" href={`api/games/${stored.id}?format=krechy`} download>
          <Icon name="save" />
          {words.record.download}
        </a>
        <ReplayLink stored={stored} />
        {!inWatch && (
          <IconButton
            icon="close"
            label={words.record.dismiss}
            onClick={() => {
              dismissed.value = { ...putAway, [categoryLabel(record)]: record.score };
            }}
          />
        )}
      </div>
    </section>
  );
}
