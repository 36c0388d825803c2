/** What Krechy's own JSON files share: provenances, and the reports of proofs and counts. */
import type * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { KrechyError } from "../errors.ts";
import { describeIssues } from "../protocol/wire.ts";
import { plainText } from "../text/plain-text.ts";

export const PRODUCER = `${manifest.name}/${manifest.version}`;

const MAX_COMPLAINT_LENGTH = 400;

/** Throws a `KrechyError` that names the wrong fields after the complaint. */
export function parseOrComplain<Value>(schema: z.ZodType<Value>, json: unknown, complaint: string): Value {
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  throw new KrechyError(`${complaint}: ${plainText(describeIssues(error), MAX_COMPLAINT_LENGTH)}`);
}
