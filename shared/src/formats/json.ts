/** JSON as people save it, and the place at which it is broken. */
import { excerpt, FormatError } from "./draft.ts";
import { LINE_BREAK } from "./rows.ts";

/** A line that opens an object. A list of objects also counts, so that its refusal speaks of JSON. */
const RECORD_START = /^[ \t]*(?:\[\s*)?\{\s*"/m;

// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string.
const STRING = /"(?:[^"\\\x00-\x1f]+(?![^"\\\x00-\x1f])|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"/;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/;
const TOKEN = new RegExp(`(${STRING.source})|(${SCALAR.source})|[^ \\t\\r\\n]`, "gu");

/** The tokens that may open a value: `"` stands for a string, and `0` for any other scalar. */
const VALUE = '"0{[';

export function isJson(text: string): boolean {
  return text.trimStart().startsWith("{") || RECORD_START.test(text);
}

export function parseJson(text: string): unknown {
  const json = withoutHeading(text);
  try {
    return JSON.parse(json);
  } catch {
    const at = findFault(json);
    const rows = json.slice(0, at ?? json.trimEnd().length).split(LINE_BREAK);
    const found = at === undefined ? undefined : excerpt(/^(?:"?[\p{L}\p{N}]+|.)/su.exec(json.slice(at))?.[0] ?? "");
    const column = (rows.at(-1) as string).length + 1;
    throw new FormatError({ kind: "json-syntax", column, found }, { line: rows.length });
  }
}

/** Blanks a title or comment above the record, so that positions stay as they were. */
function withoutHeading(text: string): string {
  const begin = text.trimStart().startsWith("{") ? 0 : Math.max(0, text.search(RECORD_START));
  return text.slice(0, begin).replace(/[^\r\n]/g, " ") + text.slice(begin);
}

/**
 * Where the first wrong token begins, or undefined if the text only ends too soon. Each engine words its own message
 * in another way, in English, and often without the place.
 */
function findFault(json: string): number | undefined {
  const closers: string[] = [];
  let expected = VALUE;
  for (const { 0: text, 1: string, 2: scalar, index } of json.matchAll(TOKEN)) {
    const token = string ? '"' : scalar ? "0" : text;
    if (!expected.includes(token) || text === '"') return index;
    const isKey = token === '"' && !expected.includes("0");
    if (token === "{" || token === "[") closers.push(token === "{" ? "}" : "]");
    if (token === "}" || token === "]") closers.pop();
    const closer = closers.at(-1);
    const opening = closer === "}" ? '"' : VALUE;
    if (token === "{" || token === "[") expected = opening + closer;
    else if (token === ",") expected = opening;
    else if (token === ":") expected = VALUE;
    else if (isKey) expected = ":";
    else expected = closer ? `,${closer}` : "";
  }
  return undefined;
}
