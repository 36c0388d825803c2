/** Many files marked at once, as `krechy verify --table` does. Nothing leaves the browser. */
import {
  type Mark,
  rankSubmissions,
  tabulateRanking,
  toReadError,
  toSpreadsheet,
  VARIANTS,
  type Variant,
} from "@krechy/shared";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { boardOf, type Opened } from "../files/link.ts";
import { manyFiles, named, openMany } from "../files/many.ts";
import { openAfresh, readFile } from "../files/open.ts";
import { saveFile } from "../files/save.ts";
import { words } from "../language/language.ts";
import { Button, FilePicker, Section, Select } from "../ui/controls.tsx";

const AUTHOR_COLUMN = 1;
const AS_WRITTEN = "as written";
const UNREADABLE: Opened = {
  legal: false,
  error: toReadError({ cause: { kind: "unreadable", reason: "the browser cannot open the file" } }),
};

type Entry = { name: string; reading: Opened };

const rules = signal<Variant | typeof AS_WRITTEN>(AS_WRITTEN);
/** A number counts the files that have been read so far. */
const marks = signal<(Entry & Mark)[] | number>([]);

async function mark(): Promise<void> {
  const [files, asked] = [manyFiles.peek(), rules.peek()];
  const options = { variant: asked === AS_WRITTEN ? undefined : asked, officialStart: true };
  const entries: Entry[] = [];
  for (const { name, file } of files) {
    if (entries.length % 50 === 0) marks.value = entries.length;
    entries.push({ name, reading: (file && (await readFile(file, options))) ?? UNREADABLE });
    if (files !== manyFiles.peek() || asked !== rules.peek()) return;
  }
  marks.value = rankSubmissions(entries);
}

manyFiles.subscribe(() => void mark());

export function RankingView(): JSX.Element {
  const ranked = typeof marks.value === "number" ? [] : marks.value;
  const { headings, rows } = tabulateRanking(ranked, words.language);
  const save = (): void =>
    saveFile("krechy-ranking.csv", "text/csv", toSpreadsheet([headings, ...rows], words.language));
  const openPicked = (files: File[]): void => openMany(named(files));
  const legal = ranked.filter(({ reading }) => reading.legal).length;
  return (
    <Section title={words.ranking.title} class="card ranking">
      <p class="quiet">{words.ranking.advice}</p>
      <div class="row spread">
        <Select
          label={words.variant}
          value={rules.value}
          options={[AS_WRITTEN, ...VARIANTS]}
          nameOf={(option) => (option === AS_WRITTEN ? words.ranking.asWritten : words.variantName(option))}
          onChange={(option) => {
            rules.value = option;
            void mark();
          }}
        />
        <div class="row">
          <FilePicker label={words.ranking.choose} multiple onPick={openPicked} />
          <FilePicker label={words.ranking.chooseFolder} multiple folder onPick={openPicked} />
          <Button icon="save" disabled={rows.length === 0} onClick={save}>
            {words.ranking.save}
          </Button>
        </div>
      </div>
      <p role="status">
        {typeof marks.value === "number" && words.ranking.reading(marks.value, manyFiles.value.length)}
        {rows.length > 0 && words.ranking.tally(rows.length, legal, ranked.filter(({ copyOf }) => copyOf).length)}
      </p>
      {rows.length > 0 && (
        <div class="scroller">
          <table>
            <thead>
              <tr>
                {headings.map((heading) => (
                  <th key={heading} scope="col">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {ranked.map(({ name, reading }, index) => (
                <tr key={index} class={reading.legal ? undefined : "faulty"}>
                  {rows[index]?.map((cell, column) => (
                    <td key={column}>
                      {column === AUTHOR_COLUMN && boardOf(reading) ? (
                        <button type="button" onClick={() => openAfresh(reading, name)}>
                          {cell}
                        </button>
                      ) : (
                        cell
                      )}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Section>
  );
}
