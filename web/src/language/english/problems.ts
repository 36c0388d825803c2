/** The farm's refusals as the page says them: the command's words, except where those name flags or fields. */
import {
  adviseOnField,
  COMMAND_WORDING,
  describeProblem,
  type Problem,
  type ProblemWording,
  type ReadError,
} from "@krechy/shared";

const FIELDS: Readonly<Record<string, string>> = {
  start: "the starting figure",
  from: "the game with the fixed moves",
  warm: "the game to improve",
  prefix: "fixed moves",
  target: "target score",
  maxMoves: "limit on moves",
  threadTime: "thread time",
};

const NEEDS_TOKEN = "this farm has no token, so it serves only its own page on its own computer";

const fieldName = (field: string): string => FIELDS[field] ?? field.replace("settings.", "");

/** A clause, with no capital and no full stop. `explain` words the fault of a game. */
export function problemInEnglish(problem: Problem, explain: (error: ReadError) => string): string {
  const wording: ProblemWording = {
    ...COMMAND_WORDING,
    "bad-fields": ({ faults }) =>
      faults.map((fault) => [fieldName(fault.field), adviseOnField(fault)].filter(Boolean).join(": ")).join("; "),
    "prefix-without-game": () => "moves can be fixed only from a game; give that game too",
    "prefix-too-long": ({ prefix, moves }) => `${prefix} moves are to be fixed, but the game has only ${moves}`,
    "warm-unsupported": ({ strategy }) =>
      `only the archive search improves a game; the ${strategy} search can go on from fixed moves`,
    "settings-unsupported": ({ strategy, setting }) => `the ${strategy} search has no setting ${setting}`,
    "free-start-unsupported": ({ strategy, variant }) =>
      `the ${strategy} search moves no starting dots; start its hunt in ${variant} from a board with its dots`,
    "fixed-start-unsupported": ({ strategy }) =>
      `the ${strategy} search chooses its own starting dots; start from an empty board, or choose another strategy`,
    "warm-mismatch": ({ field, move }) => {
      const cause = field === "warm" ? `its move ${move} cannot follow them` : `it lacks fixed move ${move}`;
      const detail = field ? cause : "it starts from other dots";
      return `the game to improve does not go on from the fixed moves: ${detail}; give one that does, or fix none`;
    },
    "symmetric-unsupported": ({ strategy, variant }) =>
      `symmetric games need the archive search and a start from the cross, not this ${strategy} hunt in ${variant}`,
    "not-symmetric": ({ field, move }) =>
      `${fieldName(field)} is not symmetric: move ${move} has no image under a half turn`,
    "depth-needed": () => "a count needs a depth, the number of moves up to which it counts",
    "depth-unsupported": ({ strategy }) => `a depth belongs to a count; the ${strategy} search has none`,
    "token-needed": () => "this needs the token that the farm was started with",
    "foreign-host": ({ host }) => `${NEEDS_TOKEN}, not under the name "${host}"; start it with a token`,
    "foreign-page": ({ origin }) => `${NEEDS_TOKEN}, not a page of ${origin}; start it with a token`,
    proxied: () => `${NEEDS_TOKEN}, not through a proxy; start it with a token`,
    "guest-exists": ({ name }) => `${name} has a link already`,
    "invite-unguarded": () => "a link for other computers needs a farm with a token; start it with one",
    "illegal-game": ({ field, error }) => (field ? `${fieldName(field)}: ${explain(error)}` : explain(error)),
    "unfit-format": ({ format }) => `the ${format} format cannot hold this game; choose another`,
  };
  return describeProblem(problem, wording);
}
