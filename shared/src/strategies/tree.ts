/** What the exhaustive strategies share: how far a hunt has come, how long the rest will take, and its audits. */
import * as z from "zod";
import { randomFields } from "./strategy.ts";

/** A hunt is hopeless if even the low end of its estimate would keep a thousand threads busy for a year. */
export const HOPELESS_THREAD_SECONDS = 1000 * 365 * 24 * 3600;

const seconds = z.number().nonnegative();

export const estimateSchema = z.object({
  share: z.number().min(0).max(1).describe("The part of the work that is done"),
  secondsLeft: seconds.describe("With as many threads as the hunt has had so far"),
  low: seconds.describe("The least that `secondsLeft` is likely to prove"),
  high: seconds.describe("The most that `secondsLeft` is likely to prove"),
  hopeless: z.boolean().describe("Whether the rest would take a thousand threads more than a year"),
});

export type Estimate = z.infer<typeof estimateSchema>;

/** A job with a `survey` does none of its tree's work. It samples the tree, and answers with a `treeSize`. */
export const surveyJobFields = { survey: z.object(randomFields).optional() };

export const surveyResultFields = {
  /** An unbiased guess at the work, in moves, that the whole tree would take. */
  treeSize: z.number().nonnegative().max(1e300).optional(),
};

const auditTotalsSchema = z.object({
  jobs: z.number().describe("Exhaustive jobs whose results count"),
  audited: z.number().describe("Those of them that ran again elsewhere"),
  unconfirmed: z.number().describe("Those of them that rest on one worker's word"),
  pending: z.number().describe("Audits that are still to run"),
  mismatches: z.number().describe("Results that another run has shown to be wrong"),
});

export type AuditTotals = z.infer<typeof auditTotalsSchema>;

/** What the view of every exhaustive hunt holds. */
export const treeStatusFields = {
  estimate: estimateSchema.optional(),
  audits: auditTotalsSchema,
  confirmed: z.boolean().describe("Whether no part rests on one worker's word"),
};
