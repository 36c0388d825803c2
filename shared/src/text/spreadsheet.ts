import { stringify } from "csv-stringify/browser/esm/sync";
import type { Language } from "./language.ts";

/** A spreadsheet whose decimal mark is the comma splits at semicolons. */
const DELIMITERS: Readonly<Record<Language, string>> = { en: ",", pl: ";" };

const MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|sty|lut|kwi|maj|cze|lip|sie|wrz|paź|lis|gru";
/** What it would not leave as text: `007`, `3-4`, `1e5`, `Jan 2`, `true`. */
const VALUE = new RegExp(`^([(.$]?\\d[\\d\\W]*([ap]m?|e\\d+)?|(${MONTH})\\W*\\d+|true|false|prawda|fałsz)$`, "i");

/** CSV for a spreadsheet in that language. Text that it would take for a formula or a value gets an apostrophe in front. */
export function toSpreadsheet(rows: readonly (readonly (string | number)[])[], language: Language): string {
  const cast = { string: (text: string): string => (VALUE.test(text.trim()) ? `'${text}` : text.trim()) };
  const layout = { delimiter: DELIMITERS[language], record_delimiter: "windows", quoted_match: /[,;]/ };
  // Without the byte-order mark, Excel does not read UTF-8.
  return `\uFEFF${stringify([...rows], { ...layout, cast, escape_formulas: true })}`;
}
