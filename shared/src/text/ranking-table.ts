/** A ranking as a table, for the terminal, the page and a spreadsheet alike. */
import { describeCause, NOTE_WORDS, type NoteWords, type PlacedCause, putInWords } from "../formats/causes.ts";
import { describeCauseInPolish, POLISH_NOTES } from "../formats/causes-polish.ts";
import type { Mark, Submission } from "../ranking.ts";
import type { Language } from "./language.ts";
import { plainText } from "./plain-text.ts";

const MAX_AUTHOR_LENGTH = 60;

const english = {
  headings: ["rank", "author", "score", "variant", "legal", "finished", "file", "same game as", "remarks"],
  yes: "yes",
  no: "no",
  unread: (moves: number): string => (moves > 0 ? `cannot be read beyond move ${moves}` : "cannot be read"),
  unranked: "not ranked: its rules or start differ from those of most files",
  explain: describeCause as (cause: PlacedCause) => string,
  notes: NOTE_WORDS as NoteWords,
};

const polish: typeof english = {
  headings: ["miejsce", "autor", "wynik", "wariant", "poprawna", "skończona", "plik", "ta sama gra co", "uwagi"],
  yes: "tak",
  no: "nie",
  unread: (moves) => (moves > 0 ? `zapis nieczytelny po ruchu ${moves}` : "zapis nieczytelny"),
  unranked: "poza klasyfikacją: inne zasady lub inny początek niż w większości plików",
  explain: describeCauseInPolish,
  notes: POLISH_NOTES,
};

export interface RankingTable {
  readonly headings: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

export function tabulateRanking(marks: readonly (Submission & Mark)[], language: Language): RankingTable {
  const words = { en: english, pl: polish }[language];
  const answer = (holds: boolean): string => (holds ? words.yes : words.no);
  const rows = marks.map(({ name, reading, rank, author, sameAs }) => {
    const { game, noteDetails = [] } = reading;
    const remarks = [
      !reading.legal && !game && words.unread(reading.beginning?.moves.length ?? 0),
      !reading.legal && words.explain(reading.error),
      game && rank === null && words.unranked,
      ...noteDetails.map((note) => putInWords(words.notes, note)),
    ];
    return [
      rank ?? "",
      plainText(author, MAX_AUTHOR_LENGTH),
      game?.moves.length ?? "",
      game?.variant ?? "",
      answer(reading.legal),
      reading.legal ? answer(reading.available === 0) : "",
      plainText(name),
      plainText(sameAs ?? ""),
      remarks.filter(Boolean).join("; "),
    ];
  });
  return { headings: words.headings, rows };
}
