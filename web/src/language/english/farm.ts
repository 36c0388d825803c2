import type {
  AuditTotals,
  Credit,
  FamilyView,
  HuntView,
  HuntWarning,
  PublishedRecord,
  WorkerState,
} from "@krechy/shared";
import type { Marks, RecordKind } from "../../watch/record-kind.ts";
import { count, numbers } from "./grammar.ts";
import { problemInEnglish } from "./problems.ts";

const published = ({ score, holder, year }: PublishedRecord, symmetric = false): string =>
  `The best published ${symmetric ? "symmetric " : ""}score that we know of is ${score} (${holder}, ${year}).`;

const familyCount = (families: number): string =>
  `${numbers.whole(families)} ${families === 1 ? "family" : "families"}`;

/** Watching and steering a farm. */
export const farmWords = {
  record: {
    published,
    marks: (marks: Marks, symmetric: boolean): string =>
      (marks.published ? published(marks.published, symmetric) : "We know of no published symmetric score.") +
      (marks.own ? ` Krechy comes with a game of ${marks.own}.` : ""),
    title: (score: number, kind: string): string => `A new record: ${count(score, "move")} in ${kind}`,
    download: "Download the game",
    dismiss: "Show this only under Watch",
  },
  farm: {
    huntFromHere: "Hunt on the farm",
    submit: "Submit the game",
    stored: (id: number): string => `The farm stored it as imported game ${id}.`,
    known: (id: number): string => `The farm has this game already, as game ${id}.`,
    openStored: (id: number): string => `Open it on the farm: game ${id}`,
    finished: "This game has no move left, so there is nothing to hunt. Go back some moves first.",
    newHunt: "New hunt",
    fromPosition: (moves: number): string => `The farm will keep the ${count(moves, "move")} on the board and play on.`,
    fromStart: (moves: number): string =>
      `The farm will keep the starting dots${moves > 0 ? ` and the ${count(moves, "move")} on the board,` : ""} and play on.`,
    provesEnding: (fixed: number, score: number): string =>
      `The farm will keep the ${count(fixed, "move")} on the board, and beat this game's ${score} or prove that nothing does.`,
    backwards: "Go backwards from the game's end",
    onlyBackwards: "This game has no move left: to hunt from it, go back some moves first.",
    provesBackwards: (score: number): string =>
      `The farm will start at the game's end and fix ever fewer moves, to find from which move on nothing beats ${score}.`,
    evolvesStart:
      "The farm chooses the starting dots too, which only the archive search can do: " +
      "it changes a good game a few lines at a time.",
    limits: {
      target: { field: "Target score", noun: "score" },
      time: { field: "Time in minutes", noun: "time" },
      threadTime: { field: "Thread minutes", noun: "thread time" },
      maxMoves: { field: "Move budget", noun: "moves" },
    },
    onlySymmetric: "Only games that a half turn maps to themselves",
    name: "Name",
    optional: "optional",
    depth: "Depth in moves",
    moreSettings: "More settings",
    weight: { name: "Weight", meaning: "Its share of the threads, against the weights of the other hunts" },
    audit: {
      name: "Audits in %",
      meaning: "Share of the jobs that a farm runs again. Below 100, the result is unconfirmed",
    },
    settings: {
      temperature: { name: "Temperature", meaning: "Mean loss, in moves, that a step of an island's walk may take" },
      fatigue: {
        name: "Fatigue",
        meaning: "Moves by which a set of dots sinks in rank with each mutation spent on it",
      },
      patience: { name: "Patience", meaning: "Mutations without a gain that end an island" },
      revisits: { name: "Revisits", meaning: "Share of the islands that start from a family already found" },
      effort: { name: "Effort", meaning: "Islands after which a neighbourhood is worked out" },
    },
    exactly: (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 20 }),
    seed: "Seed",
    drawn: "drawn at random",
    start: "Start the hunt",
    started: (id: number): string => `Hunt ${id} has started. Follow it under Watch.`,
    startedIdle: (id: number, cause: string): string =>
      `Hunt ${id} is set up, but nothing is being searched: ${cause}. Watch says what to do.`,
    willWait: (cause: string): string => `Nothing will be searched for now: ${cause}.`,
    sending: "Waiting for the farm…",
    takenBack: (id: number): string => `Cancelled. The farm had already started hunt ${id}, and has stopped it.`,
    changesTakenBack: (id: number): string =>
      `Cancelled. The farm had already changed hunt ${id}, and has undone that.`,
    notTakenBack: (id: number): string => `The farm had already acted on hunt ${id}, and needs its token to undo that.`,
    resume: "Resume the hunt",
    raiseLimits: "The hunt has reached a limit. Raise it, counting from the hunt's beginning, or empty its field.",
    save: "Save the changes",
    changed: (id: number): string => `Hunt ${id} is changed.`,
    limitsWhileRunning: "Limits count from the hunt's beginning. One that it has passed already ends it.",
    limitsAtRest: "Limits count from the hunt's beginning. Saving does not resume it.",
    delete: "Delete this hunt…",
    deleteTitle: (id: number): string => `Delete hunt ${id}?`,
    deleteText:
      "Its stored games stay. Its history, and all that it has searched, proven or counted, is lost for good.",
    deleteAction: "Delete the hunt",
    deleted: (id: number): string => `Hunt ${id} is deleted. Its games are still stored.`,
    standstills: {
      "no-worker": { brief: "no worker is ready", advice: "To add one, run this on any machine that reaches Redis:" },
      "redis-down": { brief: "Redis is down", advice: "The hunts go on by themselves when it is back." },
      "redis-login": { brief: "Redis refuses the farm's login", advice: "Check the user and password in its address." },
      "redis-full": { brief: "Redis is out of memory", advice: "Give it more, or free some." },
      "redis-replica": { brief: "Redis is a read-only replica", advice: "Point the farm at the primary." },
      "redis-cluster": { brief: "Redis runs in cluster mode", advice: "The farm needs a single server." },
      "redis-snapshot": { brief: "Redis cannot save its snapshot", advice: "Check its disk, or turn snapshots off." },
      "lease-held": { brief: "another coordinator uses this Redis", advice: "Stop that one, or use another Redis." },
      "store-unwritable": { brief: "the store cannot be written", advice: "Check that its disk is not full." },
    },
    problem: problemInEnglish,
    unreachable: "The farm does not answer. Check that it is running, and try again.",
    refused: (reason: string): string => `The farm refused: ${reason}`,
    tokenTitle: "The farm asks for its token",
    token: "Token",
    tokenNeeded: "Changes need the token that the farm was started with. It is forgotten when you leave the page.",
    tokenWrong: "That is not the token. Try again.",
    cookieRefused: "The token is right, but this browser refuses the farm's cookie. Allow cookies for this address.",
    tokenAction: "Send",
  },
  outlook: {
    done: "Nothing is left to search.",
    proven: (score: number, from: number): string =>
      `Nothing beats ${score} from ${from > 0 ? `move ${from}` : "the start"}.`,
    nextGoal: (from: number): string => `The next goal is move ${from}.`,
    saveReport: "Save the report",
    counts: "Distinct positions",
    countColumns: { moves: "Moves", positions: "Positions", upToSymmetry: "Up to symmetry" },
    noEstimate: "The time left will be estimated after the first jobs.",
    shareLabel: "Share done",
    share: (share: string): string => `${share} done.`,
    left: (time: string): string => `About ${time} left.`,
    leftAtRest: (time: string): string => `The rest would take about ${time}.`,
    bounds: (low: string, high: string): string => `Probably between ${low} and ${high}.`,
    hopeless: "Hopeless: the rest would take a thousand threads more than a year.",
    fixMore: "Start from a position with more moves on the board.",
    countLess: "Count to a smaller depth.",
    seen: ({ islands, least, families }: NonNullable<HuntView["unseen"]>): string =>
      `${count(islands, "independent island")} ended on ${least} or more, in ${familyCount(families)}.`,
    tooFew: "That is too few to tell how many are still unseen.",
    unseen: (chance: string, more: number): string =>
      `The next such island has a chance of ${chance} to bring another` +
      `${more > 0 ? `, and about ${numbers.whole(more)} or more are still unseen` : ""}. ` +
      "Families that islands all but never reach are not in this estimate.",
    audits: ({ jobs, audited, pending }: AuditTotals): string =>
      `Audits: ${numbers.whole(audited)} of ${count(jobs, "job")} confirmed by a second run` +
      `${pending > 0 ? `, ${numbers.whole(pending)} still to run` : ""}.`,
    unconfirmed: "unconfirmed",
    doubt: ({ jobs, unconfirmed }: AuditTotals): string =>
      `Unconfirmed: ${numbers.whole(unconfirmed)} of ${count(jobs, "job")} rest on one worker's word.`,
    confirm: "Set the hunt's audits to 100% to confirm them.",
    mismatches: (results: number): string => `${count(results, "wrong result")} found and replaced.`,
  },
  credits: {
    title: "Credits",
    none: "Nobody has searched for this farm yet.",
    guest: "guest",
    moves: "moves",
    work: ({ threadSeconds, jobs }: Credit): string =>
      `${numbers.duration(threadSeconds)} of thread time · ${count(jobs, "job")}`,
    finds: (finds: number, { score, variant }: NonNullable<Credit["best"]>): string =>
      `${count(finds, "find")}, the longest ${score} in ${variant}`,
  },
  guests: {
    title: "Guests",
    meaning: "A guest's link lets its holders lend their computers to the farm, even from a browser.",
    invite: "Invite a guest",
    name: "Guest's name",
    mostThreads: "Most threads",
    make: "Make the link",
    linkFor: (name: string): string => `The link for ${name}`,
    link: "Link",
    shownOnce: "Copy it now: it is shown only this once.",
    replaced: "The former link for this name no longer works.",
    replaceTitle: (name: string): string => `Replace the link of ${name}?`,
    replaceText: "This name has a link already. It will stop working, also on the computers that use it now.",
    replaceAction: "Replace the link",
    onlyHere: "This address works only on this computer. For others, open the page as they would, and invite there.",
    unguarded: "The farm has no token. Start it with one before you open it to other computers.",
    list: "List the guests",
    hide: "Hide the guests",
    none: "Nobody has a link.",
    lends: (threads: number, most: number, instant: string): string =>
      `lends ${numbers.whole(threads)} of up to ${count(most, "thread")} · invited ${instant}`,
    revoke: (name: string): string => `Revoke the link of ${name}`,
    revokeText: "Its computers stop, and their jobs go to others. The name keeps its credit.",
    revokeAction: "Revoke",
    revoked: (name: string): string => `The link of ${name} no longer works.`,
  },
  watch: {
    kind: ({ variant, symmetric }: RecordKind): string => (symmetric ? `symmetric ${variant}` : variant),
    connecting: "Connecting to the farm…",
    lost: "The connection to the farm is lost. This is its last news; the page keeps trying to reconnect.",
    lostShort: "connection lost",
    nothingSearched: (cause: string): string => `Nothing is being searched: ${cause}.`,
    ownWords: "What the farm reports",
    atWork: "a hunt is running",
    noFarm: "No farm serves this page",
    noFarmAdvice:
      "Play and Replay need none. To watch a hunt for the record, run this and open the address that it prints:",
    locked: "Only those who have this farm's token may watch it. Play and Replay need none.",
    staysOpen: "Once you give it, this browser may watch until it is closed.",
    showAll: (rows: number): string => `Show all ${numbers.whole(rows)}`,
    showFewer: "Show fewer",
    countTitle: ({ id, name, variant, depth }: HuntView): string =>
      `${name ? `${name} · ` : ""}Count of hunt ${id} · ${variant} to depth ${depth}`,
    positionsAfter: (moves: number): string => `Positions after ${count(moves, "move")}`,
    bestOf: (id: number, kind: string): string => `Best game of hunt ${id} · ${kind}`,
    replay: "Replay it",
    progress: "Progress",
    bestScore: "Best score",
    speed: "Moves a second",
    movesASecond: "moves/s",
    games: "Games",
    positions: "Positions",
    sinceGain: "Since last gain",
    scoreOverTime: "Best score over time",
    scoreSummary: (score: number, time: string, record: number | undefined): string =>
      `${score} after ${time}${record ? `; the record is ${record}` : ""}`,
    worldRecord: "published record",
    symmetricRecord: "published symmetric record",
    ownRecord: "Krechy's record",
    byHand: "best by hand",
    throughput: "Moves a second, whole farm",
    now: "now",
    spreads: { games: "Games of finished jobs, by score", jobs: "Finished jobs by best score" },
    spreadSummary: (low: number, high: number): string => `Scores from ${low} to ${high}`,
    noSpread: "This fills as the first jobs finish.",
    noData: "Nothing to show yet.",
    hunts: "Hunts",
    noHunts: "No hunt has been started yet.",
    huntTitle: ({ id, name }: HuntView): string => `Hunt ${id}${name ? `: ${name}` : ""}`,
    hunt: (id: number): string => `hunt ${id}`,
    noSuchHunt: (id: number): string => `This farm has no hunt ${id}. Pick one from the list.`,
    game: (id: number): string => `game\u00a0${id}`,
    fromGame: (id: number): string => `from game\u00a0${id}`,
    noSuchGame: (id: number): string =>
      `This farm has no game ${id}. Look for it among the best games and the imports.`,
    mergedFrom: (source: string): string => `merged from ${source}`,
    toDepth: (depth: number): string => `depth ${depth}`,
    seed: (seed: number): string => `seed\u00a0${seed}`,
    prefix: (moves: number): string => count(moves, "fixed move"),
    warm: "improves a given game",
    warning: (warning: HuntWarning): string => {
      switch (warning.code) {
        case "seed-unused":
          return "The seed has no effect: this search draws nothing at random.";
        case "effort-unused":
          return "Effort has no effect without revisits.";
        case "counts-differ":
          return `Two rounds of this count differ at depth ${warning.depth}, so a machine has miscounted. The jobs that rest on one worker's word run again.`;
        case "patience-cut":
          return `Patience is cut short: an island's budget ends at about ${numbers.compact(warning.mutations)} mutations.`;
      }
    },
    failedJobs: (jobs: number): string => count(jobs, "failed job"),
    waiting: "waiting for a thread",
    notSearched: "not being searched",
    runningHopeless: "running, but hopeless",
    huntStates: { running: "running", paused: "paused", finished: "finished" },
    stops: {
      target: "reached its target",
      time: "out of time",
      "thread-time": "thread time spent",
      moves: "budget spent",
      exhausted: "tried everything",
      incomplete: "ended with gaps",
      user: "stopped",
      signal: "interrupted",
    },
    edit: (id: number): string => `Edit hunt ${id}`,
    editShort: "Edit",
    pause: (id: number): string => `Pause hunt ${id}`,
    resume: (id: number): string => `Resume hunt ${id}`,
    stop: (id: number): string => `Stop hunt ${id}`,
    stopTitle: (id: number): string => `Stop hunt ${id}?`,
    stopText: "Its games are kept. To rest it only for a while, pause it instead.",
    stopAction: "Stop the hunt",
    workers: "Workers",
    noWorkers: "No worker has joined yet.",
    workerStates: {
      working: "working",
      idle: "idle",
      draining: "finishing",
      stuck: "stuck",
      refused: "refused",
      held: "held back",
      unknown: "unknown",
      gone: "gone",
    },
    workerNotes: {
      stuck: "A job of its makes no progress.",
      held: "Its reports were faulty, so it gets no work for a while.",
      refused: "The farm gives it no work.",
      unknown: "No worker can be heard at present.",
    } as Partial<Record<WorkerState, string>>,
    busy: (busy: number, threads: number): string => `${busy} of ${count(threads, "thread")} busy`,
    lastSeen: (instant: string): string => `last seen ${instant}`,
    gallery: "Best games",
    symmetric: "Only symmetric",
    family: "family",
    familyHolder: ({ holder, year, published }: NonNullable<FamilyView["knownFamily"]>): string =>
      published ? `of ${holder}${year ? ` (${year})` : ""}` : "in Krechy's records",
    familiesOfScore: "Families of the score",
    anyScore: "any score",
    pickScore: "Pick a score to see its families.",
    pickTwo: "Press Compare on two of them to lay one over the other.",
    noFamilies: (score: number): string => `No game of ${count(score, "move")} is stored.`,
    gamesInFamily: (games: number): string => `the first of ${count(games, "stored game")}`,
    compare: "Compare",
    compareWith: (id: number): string => `Compare with game\u00a0${id}`,
    families: familyCount,
    familyMeaning: "Games are of one family if they end with the same dots, however shifted, turned or mirrored.",
    noGames: "No game yet.",
    origins: { found: "found by the farm", derived: "derived from a given position", imported: "imported" },
    download: (kind: string): string => `Download the record (${kind})`,
    imports: "Imports",
    listImports: "List the imported games",
    hideImports: "Hide the list",
    newer: "Newer",
    older: "Older",
  },
};
