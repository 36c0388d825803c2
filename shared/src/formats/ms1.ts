/** Compact MSR: `MS1:`, then the JSON under raw DEFLATE in URL-safe Base64. */
import { toBase64url } from "@exodus/bytes/base64.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import type { Variant } from "../rules/variant.ts";
import { type Draft, FormatError } from "./draft.ts";
import { parseJson } from "./json.ts";
import { parseMsr } from "./msr.ts";
import { MAX_GAME_BYTES } from "./reading.ts";
import { parseLabels, type Sheet } from "./rows.ts";

const PREFIX = /^MS1:/i;
/** DEFLATE expands about a thousandfold at most, so a bomb is noticed within a megabyte of the limit. */
const CHUNK_BYTES = 1024;

export function isMs1({ rows }: Sheet): boolean {
  return rows.some((row) => PREFIX.test(row.text));
}

export function parseMs1({ rows, comments }: Sheet, fallback?: Variant): Draft {
  const texts = rows.map((row) => row.text);
  const first = texts.findIndex((text) => PREFIX.test(text));
  // Mail and chat programs wrap long lines.
  const code = texts.slice(first).join("").replace(PREFIX, "").replace(/\s/g, "");
  const json = strFromU8(inflate(code));
  const draft = parseMsr(json, parseJson(json), fallback);
  const { metadata } = parseLabels([...texts.slice(0, first), ...comments]);
  // Lines of the inflated JSON mean nothing to the file's owner.
  const slip = draft.slip && { ...draft.slip, line: undefined };
  return { ...draft, lines: undefined, slip, metadata: { ...metadata, ...draft.metadata } };
}

export function writeMs1(record: object): string {
  return `MS1:${toBase64url(deflateSync(strToU8(JSON.stringify(record)), { level: 9 }))}\n`;
}

function inflate(code: string): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const inflater = new Inflate((chunk) => {
    size += chunk.length;
    if (size > MAX_GAME_BYTES) throw new FormatError({ kind: "too-large", inflated: true });
    chunks.push(chunk);
  });
  try {
    const packed = strToU8(atob(code.replaceAll("-", "+").replaceAll("_", "/")), true);
    for (let at = 0; at < packed.length; at += CHUNK_BYTES) {
      inflater.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length);
    }
  } catch (error) {
    if (error instanceof FormatError) throw error;
    throw new FormatError({ kind: "ms1-damaged" });
  }
  return concatBytes(...chunks);
}
