/** A `*.proof.json`: what a proof claims, what it cost and what it rests on. It needs no store. */
import * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };
import type { HuntViewOf } from "../protocol/api.ts";
import { countSchema, hasSearch, searchSignature, searchVersion } from "../protocol/job.ts";
import type { Game } from "../rules/game.ts";
import { VARIANTS } from "../rules/variant.ts";
import { holderOf } from "../strategies/prove/part.ts";
import { PRODUCER, parseOrComplain } from "./own-json.ts";
import { writeGame } from "./write.ts";

export { CERTIFICATE_EXTENSION, CertificatePart } from "../strategies/prove/certificate.ts";
export { certificateOf, gameOfProof } from "../strategies/prove/claims.ts";

export const PROOF_EXTENSION = "proof.json";

const FORMAT = "krechy-proof";

const seconds = z.number().nonnegative();

export const proofReportSchema = z.strictObject({
  format: z.literal(FORMAT),
  claim: z.string(),
  confirmed: z.boolean().optional().describe("Whether no part rests on one worker's word. Release 0.1.0 did not say"),
  variant: z.enum(VARIANTS),
  /** The fixed moves are the first so many of `transcript`. */
  prefix: countSchema,
  score: countSchema,
  /** A game that reaches the optimum. */
  transcript: z.string(),
  work: z.strictObject({ positions: z.number().nonnegative(), jobs: countSchema, seconds, threadSeconds: seconds }),
  versions: z.strictObject({
    producer: z.string().regex(/^krechy\/\d+\.\d+\.\d+$/, "it names no release of Krechy"),
    search: z.int().positive(),
    signature: z.string().regex(/^[\da-f]{16}$/, "it is no signature"),
  }),
  audits: z.strictObject({
    share: z.number().max(1),
    audited: countSchema,
    unconfirmed: countSchema.optional(),
    mismatches: countSchema,
  }),
  restsOn: z.array(z.string()),
});

export type ProofReport = z.infer<typeof proofReportSchema>;

/** What a report records. All its other fields follow from these. */
type Facts = Pick<ProofReport, "prefix" | "work" | "versions"> & {
  readonly game: Game;
  readonly audits: Omit<ProofReport["audits"], "share">;
};

/**
 * `game` is the hunt's best. A backward proof may have found it with fewer moves fixed than it has settled so far, and
 * then knows a bound but no optimum. `given` has the moves in the order in which the proof has fixed them.
 */
export function reportOfProof(hunt: HuntViewOf<"prove">, game: Game, given: Game): ProofReport | undefined {
  const prefix = hunt.proof.from;
  const fixed = given.moves.slice(0, prefix ?? 0);
  if (prefix === null || !fixed.every(holderOf(game.moves))) return undefined;
  const isFixed = holderOf(fixed);
  const { positions, seconds, threadSeconds } = hunt;
  const { jobs, audited, unconfirmed, mismatches } = hunt.audits;
  return reportOf({
    game: { ...game, moves: [...fixed, ...game.moves.filter((move) => !isFixed(move))] },
    prefix,
    work: { positions, jobs, seconds, threadSeconds },
    versions: { producer: PRODUCER, search: searchVersion(hunt), signature: searchSignature(hunt) },
    audits: { audited, unconfirmed, mismatches },
  });
}

function reportOf({ game, prefix, work, versions, audits }: Facts): ProofReport {
  const { variant, moves } = game;
  const { audited, unconfirmed, mismatches } = audits;
  const score = moves.length;
  const games = prefix > 0 ? `that begins with the first ${prefix} moves of this one` : "from these starting dots";
  const doubt = unconfirmed ? `Unconfirmed, as ${unconfirmed} of ${work.jobs} jobs rest on one worker's word: ` : "";
  return {
    format: FORMAT,
    claim: `${doubt}No ${variant} game ${games} has more than ${score} moves.`,
    confirmed: unconfirmed === undefined ? undefined : unconfirmed === 0,
    variant,
    prefix,
    score,
    transcript: writeGame(game, "krechy"),
    work,
    versions,
    audits: { share: work.jobs > 0 ? audited / work.jobs : 0, audited, unconfirmed, mismatches },
    restsOn: [
      `That ${score} can be reached rests on the game alone, which any referee can replay.`,
      "That nothing longer exists rests on a search. This report is no certificate: only another search can check it.",
      "That search skips move orders, images under a symmetry of the fixed position, and positions for which a " +
        "remembered bound holds. The arguments are in Krechy's docs/proofs.md, and no proof assistant has checked them.",
      "It rests on the search's code, its compilers and the machines, but on no hash and no chance.",
      describeRuns(work.jobs, audits),
    ],
  };
}

function describeRuns(jobs: number, { audited, unconfirmed }: Facts["audits"]): string {
  const twice = `Of its ${jobs} jobs, ${audited} ran a second time`;
  if (unconfirmed === undefined) return `${twice} with the same result. The others were checked for plausibility only.`;
  const own = jobs - audited - unconfirmed;
  return `${twice} elsewhere, ${own} ran once in the coordinator's own process, and ${unconfirmed} rest on one worker's word.`;
}

/** What is wrong with a report whose transcript holds this legal game, short of running its proof again. */
export function flawOfReport(report: ProofReport, game: Game): string | undefined {
  const { prefix, score, variant, work, audits, versions } = report;
  const { length } = game.moves;
  if (length !== score) return `it claims ${score} for a game of ${length} moves`;
  if (prefix > length) return `it fixes ${prefix} moves of a game of ${length}`;
  if (audits.audited + (audits.unconfirmed ?? 0) > work.jobs) return `its audits do not go with ${work.jobs} jobs`;
  const search = { strategy: "prove", variant } as const;
  if (!hasSearch(search)) return `Krechy has no proofs in ${variant}`;
  const release = versions.producer.slice(`${manifest.name}/`.length);
  if (versions.search > searchVersion(search) || release.localeCompare(manifest.version, "en", { numeric: true }) > 0) {
    return `it names ${versions.producer} and version ${versions.search} of the search; use a Krechy that is as new`;
  }
  if (versions.search === searchVersion(search) && versions.signature !== searchSignature(search)) {
    return `version ${versions.search} of the search has the signature ${searchSignature(search)}, not ${versions.signature}`;
  }
  const expected = reportOf({ ...report, game });
  const fields = Object.keys(expected) as (keyof ProofReport)[];
  const edited = fields.find((field) => JSON.stringify(report[field]) !== JSON.stringify(expected[field]));
  if (edited === "claim") return `its claim is not what its facts say, which is: ${expected.claim}`;
  return edited && `its field "${edited}" is not what follows from the others`;
}

export function writeProofReport(report: ProofReport): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

export function isProofReport(json: unknown): boolean {
  return z.object({ format: z.literal(FORMAT) }).safeParse(json).success;
}

export function readProofReport(json: unknown): ProofReport {
  return parseOrComplain(proofReportSchema, json, "this report of a proof is damaged");
}
