/** A proof finds the optimum after a prefix without visiting every position. */
import * as z from "zod";
import { type SettingTable, settingsSchemaOf } from "../../protocol/settings.ts";
import { movesCodec } from "../../protocol/wire.ts";
import { countSchema, jobFields, type StrategyInfo } from "../strategy.ts";
import { treeStatusFields } from "../tree.ts";
import { proofWords } from "./words.ts";

/** With the rest of a thread, this stays under 300 MB. */
export const MAX_CACHE_MEGABYTES = 226;

/** The kernel has no more lines than this to decide on. */
const MAX_STEPS = 4096;

/**
 * Where a depth-first search stands. Each move of `route` is legal in its turn, and is either played, or left out if
 * its index is in `leftOut`. Still to search are the games that follow the whole route, and for each move that is
 * played, the games that follow the route up to that move and never hold it.
 */
const routeFields = { route: movesCodec, leftOut: z.array(countSchema).max(MAX_STEPS) };

/** Bounded, so that no sum of sizes is infinite. */
const size = z.number().nonnegative().max(1e200);

const restSchema = z.object({
  ...routeFields,
  /** About how many positions backtracking would visit: without each played move, and last after the whole route. */
  sizes: z.array(size).max(MAX_STEPS),
});

/** A job that only sizes up the branches of its route, from the deepest, `until` they hold so many positions. */
const routeSurveySchema = z.object({ samples: z.int().min(1).max(1024), until: size });

const bytesCodec = z.codec(z.base64(), z.instanceof(Uint8Array<ArrayBuffer>), {
  decode: z.util.base64ToUint8Array,
  encode: z.util.uint8ArrayToBase64,
});

const proofSettings = {
  certificate: {
    least: 0,
    most: 1,
    whole: true,
    usual: 0,
    words: {
      en: { name: "Certificate", meaning: "1 keeps a certificate of the proof, which anyone can check" },
      pl: { name: "Certyfikat", meaning: "1 zachowuje certyfikat dowodu, który każdy może sprawdzić" },
    },
  },
  reorder: {
    least: 0,
    most: 1,
    whole: true,
    usual: 1,
    words: {
      en: {
        name: "Reordering",
        meaning: "Going backwards, 1 chooses which moves to free, and 0 keeps the game's order",
      },
      pl: {
        name: "Zmiana kolejności",
        meaning: "Przy cofaniu 1 wybiera ruchy do zwolnienia, a 0 zachowuje kolejność gry",
      },
    },
  },
} as const satisfies SettingTable;

export type RouteSurvey = z.infer<typeof routeSurveySchema>;
export type Rest = z.infer<typeof restSchema>;
export type Route = Pick<Rest, "route" | "leftOut">;

export const proveStrategy = {
  unit: "positions",
  moveCost: 10,
  accepts: ["backwards"],
  exhaustive: true,
  spread: "jobs",
  settings: proofSettings,
  spec: {
    /** The moves after the prefix of the game to beat. */
    warm: movesCodec.optional(),
    /** Whether it fixes ever fewer of those, beginning with all of them. */
    backwards: z.literal(true).optional(),
    settings: settingsSchemaOf(proofSettings).optional(),
  },
  job: z.object({
    strategy: z.literal("prove"),
    ...jobFields,
    ...routeFields,
    /** Only a game that is longer than this, prefix included, is looked for and returned. */
    beat: countSchema,
    cacheMegabytes: z.int().min(1).max(MAX_CACHE_MEGABYTES),
    /** For the planner: the sum of its `sizes`. */
    size: size.optional(),
    /** For the planner: none of its games holds more of the given game's first moves than this. */
    stage: countSchema.optional(),
    /** Whether it writes its part of a certificate. */
    certify: z.literal(true).optional(),
    /** For the planner of a certificate: how many jobs have handed this one down. */
    generation: countSchema.optional(),
    survey: routeSurveySchema.optional(),
  }),
  result: {
    /** What a proof's job has left unsearched, from the same prefix. */
    rest: restSchema.optional(),
    /** About how many positions backtracking would have visited for the part that it has searched. */
    covered: size.optional(),
    /** Its part of a certificate, compressed. */
    certificate: bytesCodec.optional(),
    /** A survey's finding. */
    branchSizes: z.array(size).max(MAX_STEPS).optional(),
  },
  status: {
    proof: z.object({
      backwards: z.boolean().describe("Whether it fixes ever fewer moves of the given game"),
      from: z.number().nullable().describe("No game with so many of the given first moves beats `score`"),
      next: z.number().nullable().describe("The `from` that is being worked on, and that `estimate` is about"),
      reordered: z.boolean().describe("Whether it counts those moves in an order of its own, which its report gives"),
      certificateBytes: z.number().nullable().describe("The size of its certificate so far, if it keeps one"),
    }),
    ...treeStatusFields,
  },
  words: proofWords,
  loops: [
    {
      name: "prove",
      folder: "prove",
      searches: {
        "5T": { version: 3, signature: "0f1f21033bd811e2" },
        "5D": { version: 3, signature: "4041ef74fa45e3bf" },
        "4T": { version: 3, signature: "7be4a98fd73064f8" },
        "4D": { version: 3, signature: "50136c002c638476" },
        "5T#": { version: 3, signature: "1da6107b7eb95a09" },
        "5D#": { version: 3, signature: "4fa6b1086b954b40" },
      },
    },
  ],
} as const satisfies StrategyInfo;
