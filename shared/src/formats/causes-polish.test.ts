import { expect, test } from "vitest";
import { CAUSE_KINDS, describeCause, NOTE_KINDS, NOTE_WORDS, putInWords, readGame } from "../index.ts";
import { describeCauseInPolish, POLISH_NOTES } from "./causes-polish.ts";

/** Every fact that a cause or a note may have, each with a number of its own. */
const FACTS = {
  ...Object.fromEntries(
    "length otherMove numbers misshapen moves dots distinct character claimed reason type text word column found field path"
      .split(" ")
      .map((name, index) => [name, 101 + index]),
  ),
  point: { x: -2, y: 201 },
  corner: { x: 202, y: 203 },
  fits: { length: 204, variants: ["4T", "4D"] },
  variant: "5D#",
  allowedBy: "5T#",
  lacksStart: true,
};
const numbersIn = (text) => text.match(/-?\d+\w*#?/g)?.sort() ?? [];

// The reason why a file cannot be opened is the system's, in English.
test.each(CAUSE_KINDS.filter((kind) => kind !== "unreadable"))(
  "the cause %s gives the same facts in both languages, and names no flag",
  (kind) => {
    const error = { cause: { ...FACTS, kind }, move: 7, line: 9 };
    const [english, polish] = [describeCause(error), describeCauseInPolish(error)];
    expect(numbersIn(polish)).toEqual(numbersIn(english));
    expect(english + polish).not.toMatch(/--|undefined|NaN/);
  },
);

test.each(NOTE_KINDS)("so does the note %s", (kind) => {
  const [english, polish] = [NOTE_WORDS, POLISH_NOTES].map((words) => putInWords(words, { ...FACTS, kind }));
  expect(numbersIn(polish)).toEqual(numbersIn(english));
  expect(polish).not.toBe(english);
});

test.each([
  ['{"moves": [1,],\n"a": 1}', "wiersz 1: ten JSON jest uszkodzony w kolumnie 14, gdzie nie może stać „]”; poszukaj"],
  ['{\n"moves": [', "wiersz 2: ten JSON jest uszkodzony w kolumnie 11, gdzie kończy się za wcześnie; skopiuj"],
])("broken JSON is explained with none of the engine's English (%#)", (text, words) => {
  expect(describeCauseInPolish(readGame(text).error).slice(0, words.length)).toBe(words);
});
