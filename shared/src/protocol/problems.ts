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

/** The data of each reason. It is written out, not inferred, as the library's types may not name zod. */
interface ProblemData {
  malformed: { detail: string };
  "not-json": { detail: string };
  "bad-fields": { faults: FieldFault[] };
  "form-games": { count: number };
  "prefix-too-long": { prefix: number; moves: number };
  "warm-unsupported": { strategy: string };
  "settings-unsupported": { strategy: string; setting: string };
  "free-start-unsupported": { strategy: string; variant: string };
  "fixed-start-unsupported": { strategy: string };
  "figure-unsupported": { variant: string };
  "dots-unsupported": { variant: string };
  "free-dots": { dots: number; least: number; most: number };
  "start-too-wide": { span: number };
  "symmetric-unsupported": { strategy: string; variant: string };
  /** `game` counts from 1, and is there only among several warm games. */
  "not-symmetric": { field: "from" | "warm"; move: number; game?: number };
  /** `move` is the warm game's first that cannot follow the fixed ones, or else the first fixed one that it lacks. */
  "warm-mismatch": { field?: "from" | "warm"; move?: number; game?: number };
  "depth-unsupported": { strategy: string };
  "search-unsupported": { strategy: string; variant: string };
  "foreign-host": { host: string };
  "foreign-page": { origin: string };
  "no-route": { path: string };
  "no-hunt": { id: number };
  "no-certificate": { id: number };
  "no-game": { id: number };
  "no-record": { variant: string; figure?: string; origin?: string; symmetric?: boolean };
  "no-guest": { name: string };
  "guest-exists": { name: string };
  "too-many-guests": { limit: number };
  "wrong-method": { path: string; method: string; allowed: string[] };
  "hunt-finished": { id: number; stoppedBy: string };
  "hunt-exhausted": { id: number };
  "limit-reached": { id: number; limit: string };
  "too-many-hunts": { limit: number };
  "imports-full": { games: number; megabytes: number };
  "body-too-large": { megabytes: number };
  "metadata-too-large": { kilobytes: number };
  "illegal-game": { field?: "start" | "from" | "warm"; error: ReadError };
  "unfit-format": { format: string; detail: string };
  "rate-limit": { what: "requests" | "writes" | "pictures"; limit: number; seconds: number };
  busy: { what: "requests" | "writes" | "files" | "pictures" };
  "too-many-watchers": { limit: number };
  trouble: { detail: string };
}

const REASONS_BY_CODE = {
  "bad-request": [
    "malformed",
    "not-json",
    "bad-fields",
    "bad-form",
    "form-games",
    "prefix-without-game",
    "prefix-too-long",
    "warm-unsupported",
    "settings-unsupported",
    "free-start-unsupported",
    "fixed-start-unsupported",
    "figure-unsupported",
    "dots-unsupported",
    "free-dots",
    "start-too-wide",
    "search-unsupported",
    "warm-mismatch",
    "symmetric-unsupported",
    "not-symmetric",
    "depth-needed",
    "depth-unsupported",
  ],
  unauthorized: ["token-needed", "token-wrong", "guest-key", "guest-no-key"],
  "foreign-origin": ["foreign-host", "foreign-page", "proxied"],
  "not-found": ["no-route", "no-hunt", "no-certificate", "no-game", "no-record", "no-guest"],
  "method-not-allowed": ["wrong-method"],
  conflict: [
    "hunt-finished",
    "hunt-exhausted",
    "limit-reached",
    "too-many-hunts",
    "imports-full",
    "guests-unsupported",
    "too-many-guests",
    "guest-exists",
    "invite-unguarded",
  ],
  "too-large": ["body-too-large", "metadata-too-large"],
  "illegal-game": ["illegal-game"],
  "unfit-format": ["unfit-format"],
  "too-many-requests": ["rate-limit", "guest-busy"],
  internal: ["internal"],
  unavailable: ["busy", "upload-stalled", "too-many-watchers", "store-failed", "trouble"],
} as const;

type Reason = (typeof REASONS_BY_CODE)[ErrorCode][number];
export type ProblemOf<Each extends Reason> = { reason: Each } & (Each extends keyof ProblemData
  ? ProblemData[Each]
  : unknown);
export type Problem = { [Each in Reason]: ProblemOf<Each> }[Reason];
/** One language's words for every reason. */
export type ProblemWording = { readonly [Each in Reason]: (problem: ProblemOf<Each>) => string };

export const PROBLEM_REASONS: readonly Reason[] = Object.values(REASONS_BY_CODE).flat();

/** The problem in the body of a refusal. There is none if a proxy answered, or a release with other reasons. */
export function problemIn(body: unknown): Problem | undefined {
  const schema = z.object({ error: z.object({ problem: z.looseObject({ reason: z.enum(PROBLEM_REASONS) }) }) });
  return schema.safeParse(body).data?.error.problem as Problem | undefined;
}

export function codeOf({ reason }: Problem): ErrorCode {
  const codes = Object.keys(REASONS_BY_CODE) as ErrorCode[];
  return codes.find((code) => REASONS_BY_CODE[code].some((each) => each === reason)) as ErrorCode;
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

const ADD_TOKEN = "need a token; start the coordinator with --token, and send it";

export const COMMAND_WORDING: ProblemWording = {
  malformed: ({ detail }) => `the request is malformed: ${detail}`,
  "not-json": ({ detail }) => `the body is not JSON: ${detail}`,
  "bad-fields": ({ faults }) =>
    faults.map((fault) => [fault.field, adviseOnField(fault)].filter(Boolean).join(": ")).join("; "),
  "bad-form": () => "the body is not the multipart form that its content type names",
  "form-games": ({ count }) => `the form holds ${count} games; send one, as a file or in the field game`,
  "prefix-without-game": () => "--prefix counts the moves of a game; give that game with --from",
  "prefix-too-long": ({ prefix, moves }) => `--prefix is ${prefix}, but the game has only ${moves} moves`,
  "warm-unsupported": ({ strategy }) =>
    `--warm needs the archive strategy; to fix the first moves of the ${strategy} search, use --from`,
  "settings-unsupported": ({ strategy, setting }) =>
    `the ${strategy} search has no setting ${setting}; drop it from --set, or name the --strategy that has it`,
  "free-start-unsupported": ({ strategy, variant }) =>
    `the ${strategy} search moves no starting dots; for its hunt in ${variant}, fix them with --from`,
  "fixed-start-unsupported": ({ strategy }) =>
    `the ${strategy} search chooses its own starting dots; drop --from, or choose another strategy`,
  "figure-unsupported": ({ variant }) =>
    `in ${variant} the starting dots are chosen, so the start is their number; for a figure, drop the # from the variant`,
  "dots-unsupported": ({ variant }) =>
    `${variant} starts from a figure; only in 5T# and 5D# is the start a number of dots`,
  "free-dots": ({ dots, least, most }) => `a free start has ${least} to ${most} dots, not ${dots}`,
  "start-too-wide": ({ span }) =>
    `the search's board is ${span} points across and down, and these dots do not fit on it`,
  "search-unsupported": ({ strategy, variant }) =>
    `there is no ${strategy} search in ${variant}; choose another strategy`,
  "warm-mismatch": ({ field, move, game }) => {
    const cause = field === "warm" ? `its move ${move} cannot follow them` : `it lacks fixed move ${move}`;
    const detail = field ? cause : "it starts from other dots";
    return `${nameOfGiven("warm", game)} does not go on from the fixed moves: ${detail}; give one that does, or drop --from`;
  },
  "symmetric-unsupported": ({ strategy, variant }) =>
    `this ${strategy} hunt in ${variant} has no symmetric search; --symmetric needs the archive strategy and the cross`,
  "not-symmetric": ({ field, move, game }) =>
    `move ${move} of ${nameOfGiven(field, game)} has no image under a half turn${field === "from" ? " among the fixed moves" : ""}; ` +
    "give a symmetric game, or drop --symmetric",
  "depth-needed": () => "a count needs --depth, the number of moves up to which it counts",
  "depth-unsupported": ({ strategy }) => `--depth belongs to a count; the ${strategy} search has none`,
  "token-needed": () => "this coordinator needs its token; send the header Authorization: Bearer TOKEN",
  "token-wrong": () => "the token is wrong; use the one that the coordinator was started with",
  "foreign-host": ({ host }) => `requests to the name "${host}" ${ADD_TOKEN}`,
  "foreign-page": ({ origin }) => `requests from a page of ${origin} ${ADD_TOKEN}`,
  "guest-key": () => "this link is not valid, or has been revoked; ask the farm's owner for a new one",
  "guest-no-key": () =>
    "the request came without the link's key; a proxy on the way may drop the Authorization header, which it must pass on",
  proxied: () => `requests through a proxy or with a guest's key ${ADD_TOKEN}`,
  "guest-exists": ({ name }) =>
    `${name} has a link already; add --replace for a new one, and the old one stops working`,
  "invite-unguarded": () => "a link for other machines needs a farm with a token; start the coordinator with --token",
  "no-guest": ({ name }) => `there is no guest ${name}`,
  "guests-unsupported": () => "this coordinator takes no guests",
  "too-many-guests": ({ limit }) => `${limit} guests have links already; revoke one first`,
  "guest-busy": () => "this link is used by too many computers, or too often; wait, or ask for one with more threads",
  "no-route": ({ path }) => `there is nothing at ${path}; /api/openapi.json lists the routes`,
  "no-hunt": ({ id }) => `there is no hunt ${id}`,
  "no-certificate": ({ id }) =>
    `hunt ${id} has no certificate: a proof has one if it was started with certificate=1, once it has settled something`,
  "no-game": ({ id }) => `there is no game ${id}`,
  "no-record": ({ variant, figure, origin, symmetric }) =>
    `there is no ${[origin, symmetric && "symmetric", variant, figure].filter(Boolean).join(" ")} game yet; start a hunt, or submit a game`,
  "wrong-method": ({ path, method, allowed }) => `${path} takes ${allowed.join(" or ")}, not ${method}`,
  "hunt-finished": ({ id, stoppedBy }) => `hunt ${id} has finished (${stoppedBy}), so it cannot be paused`,
  "hunt-exhausted": ({ id }) => `hunt ${id} has searched everything; start another`,
  "limit-reached": ({ id, limit }) =>
    `hunt ${id} has reached its limit on ${limit === "target" ? "score" : limit}; give a higher one`,
  "too-many-hunts": ({ limit }) => `${limit} hunts are running already; stop or pause one first`,
  "imports-full": ({ games, megabytes }) =>
    `the farm keeps up to ${games} imported games or ${megabytes} MB of them, and is full; ` +
    "it now takes only a game that beats its variant's best",
  "body-too-large": ({ megabytes }) => `the body is larger than ${megabytes} MB; a game may have up to 1 MB`,
  "metadata-too-large": ({ kilobytes }) =>
    `the game's author, description and tags are longer than ${kilobytes} kB; shorten them`,
  "illegal-game": ({ field, error }) => (field ? `${field}: ${error.message}` : error.message),
  "unfit-format": ({ detail }) => detail,
  "rate-limit": ({ what, limit, seconds }) =>
    `the limit is ${limit} ${what === "pictures" ? "PNG pictures" : what} a minute from one address; ` +
    `try again in ${seconds} s`,
  internal: () => "the coordinator failed to answer; its log says why",
  busy: ({ what }) => `too many ${what} are waiting already; try again in a moment`,
  "upload-stalled": () => "the upload was too slow, and others needed its room; send it again",
  "too-many-watchers": ({ limit }) => `${limit} clients follow the events already; try again later`,
  "store-failed": () => "the store has failed, and the coordinator is stopping; its log says why",
  trouble: ({ detail }) => detail,
};

function nameOfGiven(field: string, number?: number): string {
  return number === undefined ? `the --${field} game` : `--${field} game ${number}`;
}
