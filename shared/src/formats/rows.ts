/** The lines of a text file, their comments, and the metadata that comments and titles carry. */
import { isFreeVariant, VARIANT_TABLE, VARIANTS, type Variant } from "../rules/variant.ts";
import { plainText } from "../text/plain-text.ts";
import { excerpt } from "./draft.ts";
import { METADATA_FIELDS, type Metadata, metadataSchema } from "./metadata.ts";

export interface Row {
  readonly line: number;
  /** Trimmed, without its comment, and never empty. */
  readonly text: string;
}

export interface Sheet {
  readonly rows: readonly Row[];
  /** Comments on lines of their own. */
  readonly comments: readonly string[];
}

export interface Labels {
  readonly variant?: Variant;
  readonly unknownVariant?: string;
  readonly metadata: Metadata;
}

export const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

/** A spreadsheet's `#N/A` or `#REF!` stands for a lost number, and must not hide its move. */
const COMMENT_MARK = /#(?!N\/A|[A-Z/0]{3,6}[!?])/;
/** The `#` of `5T#` starts no comment. Safari before 16.4 has no lookbehind to say so with. */
const FREE_NAME = /\b(\d[TD]\+?)#/gi;

/** `Variant: 5D`, `rules = 5T+` and `wariant 4T`, also as the cells of a spreadsheet. */
const VARIANT_LABEL =
  /^["']?(?:variant|variante|wariant|rules(?=\W{1,4}\d[TD]))["']?(?:\s*[:=]|[\s,;]+(?=["']?\d[TD]))(.*)$/i;
/** A title that is nothing but the name of a relative of our variants. */
const RELATIVE = /^\d[TD][+#]+$/i;

/** `Autor: Ola`, also as the cells of a spreadsheet. */
const AUTHOR_LABEL = /^["']?(?:author|autor|autorka)["']?\s*[:=,;\t](.*)$/i;
/** With a move or the names of columns on its line, that label is no comment. */
const MOVE_LIKE = /(?:\d\D{1,3}){5}\d|\bx0\b/i;

export function splitRows(text: string): Sheet {
  const rows: Row[] = [];
  const comments: string[] = [];
  text.split(LINE_BREAK).forEach((whole, index) => {
    const mark = whole.replace(FREE_NAME, "$1_").search(COMMENT_MARK);
    const content = (mark < 0 ? whole : whole.slice(0, mark)).trim();
    // A pupil may sign anywhere.
    if (AUTHOR_LABEL.test(content) && !MOVE_LIKE.test(content)) comments.push(content);
    // Word processors and web pages turn a minus into one of several dashes.
    else if (content) rows.push({ line: index + 1, text: content.replace(/[\u2010-\u2014\u2212]/g, "-") });
    else if (mark >= 0) comments.push(whole.slice(mark + 1).trim());
  });
  return { rows, comments };
}

/** Accepts `5T`, `5t` and `T5`, and the names in our own files' names, such as `5T-plus`. */
export function variantNamed(name: string): Variant | undefined {
  const plain = (text: string): string => text.toUpperCase().replace(/[\s_-]/g, "");
  const wanted = plain(name).replace(/^([TD])(\d)/, "$2$1");
  return VARIANTS.find((variant) => [variant, plain(VARIANT_TABLE[variant].fileTag)].includes(wanted));
}

/** 5T# or 5D#, if the titles name it and no other variant. */
export function freeVariantInTitles(titles: readonly string[]): Variant | undefined {
  const words = titles.join(" ").match(/\w+[#+]?/g) ?? [];
  const [variant, ...others] = VARIANTS.filter((name) => words.some((word) => word.toUpperCase() === name));
  return variant && isFreeVariant(variant) && others.length === 0 ? variant : undefined;
}

/** Reads `author: …` and the like. Whatever has no such label is the description. */
export function parseLabels(remarks: readonly string[]): Labels {
  const fields: Record<string, string> = {};
  const description: string[] = [];
  let variant: Variant | undefined;
  let unknownVariant: string | undefined;
  for (const remark of remarks) {
    const [, name = "", value = ""] = /^(\w+) ?:(.*)$/.exec(remark) ?? [];
    const label = name.toLowerCase();
    const named = variantLabelIn(remark);
    const author = AUTHOR_LABEL.exec(remark)?.[1];
    if (author !== undefined) fields.author = withoutEmptyCells(author);
    else if (named && variantNamed(named)) variant = variantNamed(named);
    else if (named) unknownVariant = excerpt(named);
    else if (label === "description") description.push(value.trim());
    else if (METADATA_FIELDS.some((known) => known === label)) fields[label] = value;
    else if (/[\p{L}\p{N}]/u.test(remark)) description.push(remark);
  }
  const [tags, solver] = [fields.tags, fields.solver].map((value) => value && structured(value));
  const metadata = metadataSchema.parse({ ...fields, tags, solver, description: description.join("\n") });
  return { variant, unknownVariant, metadata };
}

function withoutEmptyCells(text: string): string {
  const cells = /[^\s,;"](?:.*[^\s,;"])?/.exec(text)?.[0] ?? "";
  // Quotes inside show that those around it belong to the name.
  return cells.includes('"') ? text.trim() : cells;
}

/** The name alone, without quotes, empty cells or a remark in brackets. */
function variantLabelIn(remark: string): string | undefined {
  const label = VARIANT_LABEL.exec(remark)?.[1] ?? (RELATIVE.test(remark) ? remark : "");
  return label
    .replace(/["']/g, "")
    .split(/[,;\t(]/)
    .map((cell) => cell.trim().replace(/\.$/, ""))
    .find(Boolean);
}

/** One comment a line, so that no value can pass for a move. */
export function writeLabels(variant: Variant, metadata: Metadata): string[] {
  const labels = Object.entries(metadata).flatMap(([label, value]) => {
    if (typeof value !== "string") return [`${label}: ${JSON.stringify(value)}`];
    return (label === "description" ? value.split(LINE_BREAK) : [value]).map((part) => `${label}: ${part}`);
  });
  return [`variant: ${variant}`, ...labels].map((label) => `# ${plainText(label)}`);
}

/** JSON as we write it, or a list as a person would. */
function structured(value: string): unknown {
  try {
    return JSON.parse(value);
  } catch {
    return value.split(",").map((item) => item.trim());
  }
}
