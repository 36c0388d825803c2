/** Why the farm refuses something: a reason with its data. Every language's words are made from that. */
import * as z from "zod";
import type { ReadError } from "../formats/reading.ts";

/** The codes of the API, each of which stands for an HTTP status and covers several reasons. */
export const ERROR_STATUS = {
  "bad-request": 400,
  unauthorized: 401,
  "foreign-origin": 403,
  "not-found": 404,
  "method-not-allowed": 405,
  conflict: 409,
  "too-large": 413,
  "illegal-game": 422,
  "unfit-format": 422,
  "too-many-requests": 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** `field` is a path with dots, such as `settings.patience`; it is empty for the whole body. */
export type FieldFault = { field: string } & (
  | { expected: "whole-number" | "number"; least: number; most: number }
  | { expected: "one-of" | "known-field"; choices: string[] }
  | { expected: "name" | "games"; most: number }
  | { expected: "duration" | "family" | "text" | "object" }
);

const ADD_TOKEN = "need a token; start the coordinator with --token, and send it";

/** Each reason under its code, in the words of the command and the API. A reason's data is what its words take. */
const REASONS_BY_CODE = {
  "bad-request": {
    malformed: ({ detail }: { detail: string }): string => `the request is malformed: ${detail}`,
    "not-json": ({ detail }: { detail: string }): string => `the body is not JSON: ${detail}`,
    "bad-fields": ({ faults }: { faults: FieldFault[] }): string =>
      faults.map((fault) => [fault.field, adviseOnField(fault)].filter(Boolean).join(": ")).join("; "),
    "bad-form": (): string => "the body is not the multipart form that its content type names",
    "form-games": ({ count }: { count: number }): string =>
      `the form holds ${count} games; send one, as a file or in the field game`,
    "prefix-without-game": (): string => "--prefix counts the moves of a game; give that game with --from",
    "prefix-too-long": ({ prefix, moves }: { prefix: number; moves: number }): string =>
      `--prefix is ${prefix}, but the game has only ${moves} moves`,
    "warm-unsupported": ({ strategy }: { strategy: string }): string =>
      `--warm needs the archive strategy; to fix the first moves of the ${strategy} search, use --from`,
    "settings-unsupported": ({ strategy, setting }: { strategy: string; setting: string }): string =>
      `the ${strategy} search has no setting ${setting}; drop it from --set, or name the --strategy that has it`,
    "free-start-unsupported": ({ strategy, variant }: { strategy: string; variant: string }): string =>
      `the ${strategy} search moves no starting dots; for its hunt in ${variant}, fix them with --from`,
    "fixed-start-unsupported": ({ strategy }: { strategy: string }): string =>
      `the ${strategy} search chooses its own starting dots; drop --from, or choose another strategy`,
    "figure-unsupported": ({ variant }: { variant: string }): string =>
      `in ${variant} the starting dots are chosen, so the start is their number; for a figure, drop the # from the variant`,
    "dots-unsupported": ({ variant }: { variant: string }): string =>
      `${variant} starts from a figure; only in 5T# and 5D# is the start a number of dots`,
    "free-dots": ({ dots, least, most }: { dots: number; least: number; most: number }): string =>
      `a free start has ${least} to ${most} dots, not ${dots}`,
    "start-too-wide": ({ span }: { span: number }): string =>
      `the search's board is ${span} points across and down, and these dots do not fit on it`,
    "search-unsupported": ({ strategy, variant }: { strategy: string; variant: string }): string =>
      `there is no ${strategy} search in ${variant}; choose another strategy`,
    /** `move` is the warm game's first that cannot follow the fixed ones, or else the first fixed one that it lacks. */
    "warm-mismatch": ({ field, move, game }: { field?: "from" | "warm"; move?: number; game?: number }): string => {
      const cause = field === "warm" ? `its move ${move} cannot follow them` : `it lacks fixed move ${move}`;
      const detail = field ? cause : "it starts from other dots";
      return `${nameOfGiven("warm", game)} does not go on from the fixed moves: ${detail}; give one that does, or drop --from`;
    },
    "symmetric-unsupported": ({ strategy, variant }: { strategy: string; variant: string }): string =>
      `this ${strategy} hunt in ${variant} has no symmetric search; --symmetric needs the archive strategy and the cross`,
    /** `game` counts from 1, and is there only among several warm games. */
    "not-symmetric": ({ field, move, game }: { field: "from" | "warm"; move: number; game?: number }): string =>
      `move ${move} of ${nameOfGiven(field, game)} has no image under a half turn${field === "from" ? " among the fixed moves" : ""}; ` +
      "give a symmetric game, or drop --symmetric",
    "depth-needed": (): string => "a count needs --depth, the number of moves up to which it counts",
    "depth-unsupported": ({ strategy }: { strategy: string }): string =>
      `--depth belongs to a count; the ${strategy} search has none`,
  },
  unauthorized: {
    "token-needed": (): string => "this coordinator needs its token; send the header Authorization: Bearer TOKEN",
    "token-wrong": (): string => "the token is wrong; use the one that the coordinator was started with",
    "guest-key": (): string => "this link is not valid, or has been revoked; ask the farm's owner for a new one",
    "guest-no-key": (): string =>
      "the request came without the link's key; a proxy on the way may drop the Authorization header, which it must pass on",
  },
  "foreign-origin": {
    "foreign-host": ({ host }: { host: string }): string => `requests to the name "${host}" ${ADD_TOKEN}`,
    "foreign-page": ({ origin }: { origin: string }): string => `requests from a page of ${origin} ${ADD_TOKEN}`,
    proxied: (): string => `requests through a proxy or with a guest's key ${ADD_TOKEN}`,
  },
  "not-found": {
    "no-route": ({ path }: { path: string }): string =>
      `there is nothing at ${path}; /api/openapi.json lists the routes`,
    "no-hunt": ({ id }: { id: number }): string => `there is no hunt ${id}`,
    "no-certificate": ({ id }: { id: number }): string =>
      `hunt ${id} has no certificate: a proof has one if it was started with certificate=1, once it has settled something`,
    "no-game": ({ id }: { id: number }): string => `there is no game ${id}`,
    "no-record": ({
      variant,
      figure,
      origin,
      symmetric,
    }: {
      variant: string;
      figure?: string;
      origin?: string;
      symmetric?: boolean;
    }): string =>
      `there is no ${[origin, symmetric && "symmetric", variant, figure].filter(Boolean).join(" ")} game yet; start a hunt, or submit a game`,
    "no-guest": ({ name }: { name: string }): string => `there is no guest ${name}`,
  },
  "method-not-allowed": {
    "wrong-method": ({ path, method, allowed }: { path: string; method: string; allowed: string[] }): string =>
      `${path} takes ${allowed.join(" or ")}, not ${method}`,
  },
  conflict: {
    "hunt-finished": ({ id, stoppedBy }: { id: number; stoppedBy: string }): string =>
      `hunt ${id} has finished (${stoppedBy}), so it cannot be paused`,
    "hunt-exhausted": ({ id }: { id: number }): string => `hunt ${id} has searched everything; start another`,
    "limit-reached": ({ id, limit }: { id: number; limit: string }): string =>
      `hunt ${id} has reached its limit on ${limit === "target" ? "score" : limit}; give a higher one`,
    "too-many-hunts": ({ limit }: { limit: number }): string =>
      `${limit} hunts are running already; stop or pause one first`,
    "imports-full": ({ games, megabytes }: { games: number; megabytes: number }): string =>
      `the farm keeps up to ${games} imported games or ${megabytes} MB of them, and is full; ` +
      "it now takes only a game that beats its variant's best",
    "guests-unsupported": (): string => "this coordinator takes no guests",
    "too-many-guests": ({ limit }: { limit: number }): string => `${limit} guests have links already; revoke one first`,
    "guest-exists": ({ name }: { name: string }): string =>
      `${name} has a link already; add --replace for a new one, and the old one stops working`,
    "invite-unguarded": (): string =>
      "a link for other machines needs a farm with a token; start the coordinator with --token",
  },
  "too-large": {
    "body-too-large": ({ megabytes }: { megabytes: number }): string =>
      `the body is larger than ${megabytes} MB; a game may have up to 1 MB`,
    "metadata-too-large": ({ kilobytes }: { kilobytes: number }): string =>
      `the game's author, description and tags are longer than ${kilobytes} kB; shorten them`,
  },
  "illegal-game": {
    "illegal-game": ({ field, error }: { field?: "start" | "from" | "warm"; error: ReadError }): string =>
      field ? `${field}: ${error.message}` : error.message,
  },
  "unfit-format": {
    "unfit-format": ({ detail }: { format: string; detail: string }): string => detail,
  },
  "too-many-requests": {
    "rate-limit": ({
      what,
      limit,
      seconds,
    }: {
      what: "requests" | "writes" | "pictures";
      limit: number;
      seconds: number;
    }): string =>
      `the limit is ${limit} ${what === "pictures" ? "PNG pictures" : what} a minute from one address; ` +
      `try again in ${seconds} s`,
    "guest-busy": (): string =>
      "this link is used by too many computers, or too often; wait, or ask for one with more threads",
  },
  internal: {
    internal: (): string => "the coordinator failed to answer; its log says why",
  },
  unavailable: {
    busy: ({ what }: { what: "requests" | "writes" | "files" | "pictures" }): string =>
      `too many ${what} are waiting already; try again in a moment`,
    "upload-stalled": (): string => "the upload was too slow, and others needed its room; send it again",
    "too-many-watchers": ({ limit }: { limit: number }): string =>
      `${limit} clients follow the events already; try again later`,
    "store-failed": (): string => "the store has failed, and the coordinator is stopping; its log says why",
    trouble: ({ detail }: { detail: string }): string => detail,
  },
} satisfies Record<ErrorCode, object>;

type Worded<Words> = {
  [Each in keyof Words]: { reason: Each } & (Words[Each] extends (data: infer Data) => string ? Data : never);
}[keyof Words];

export type Problem = { [Code in ErrorCode]: Worded<(typeof REASONS_BY_CODE)[Code]> }[ErrorCode];
type Reason = Problem["reason"];
export type ProblemOf<Each extends Reason> = Extract<Problem, { reason: Each }>;
/** One language's words for every reason. */
export type ProblemWording = { readonly [Each in Reason]: (problem: ProblemOf<Each>) => string };

export const COMMAND_WORDING: ProblemWording = Object.assign({}, ...Object.values(REASONS_BY_CODE));
export const PROBLEM_REASONS = Object.keys(COMMAND_WORDING) as readonly Reason[];

/** The problem in the body of a refusal. There is none if a proxy answered, or a release with other reasons. */
export function problemIn(body: unknown): Problem | undefined {
  const schema = z.object({ error: z.object({ problem: z.looseObject({ reason: z.enum(PROBLEM_REASONS) }) }) });
  return schema.safeParse(body).data?.error.problem as Problem | undefined;
}

export function codeOf({ reason }: Problem): ErrorCode {
  const codes = Object.keys(REASONS_BY_CODE) as ErrorCode[];
  return codes.find((code) => reason in REASONS_BY_CODE[code]) as ErrorCode;
}

/** By default in the words of the command and the API, which name flags. */
export function describeProblem(problem: Problem, wording: ProblemWording = COMMAND_WORDING): string {
  return (wording[problem.reason] as (problem: Problem) => string)(problem);
}

/** What a field should have been, in English. */
export function adviseOnField(fault: FieldFault): string {
  switch (fault.expected) {
    case "whole-number":
    case "number":
      return `use a ${fault.expected.replace("-", " ")} from ${fault.least} to ${fault.most}`;
    case "one-of":
      return `use one of ${fault.choices.join(", ")}`;
    case "known-field":
      return `no such field; use ${fault.choices.join(", ")}`;
    case "duration":
      return "use a time above zero, such as 90s, 10m, 2h or 7d";
    case "text":
      return "give the text of a game file";
    case "family":
      return "use a family's id of 12 hexadecimal digits";
    case "games":
      return `give 1 to ${fault.most} games in a list`;
    case "name":
      return `use one line of 1 to ${fault.most} characters`;
    case "object":
      return fault.field ? "use a JSON object" : "the body must be a JSON object";
  }
}

function nameOfGiven(field: string, number?: number): string {
  return number === undefined ? `the --${field} game` : `--${field} game ${number}`;
}
