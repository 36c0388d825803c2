import type { Credit, Variant } from "@krechy/shared";
import { count, numbers } from "./grammar.ts";

export const lendWords = {
  title: "Lend this computer",
  asking: "Asking the farm about your invitation…",
  invited: (name: string, host: string): string =>
    `The farm at ${host} invites you, as ${name}, to help it look for a record game of Krechy.`,
  terms: [
    "This tab searches on the threads that you choose, also in the background. That uses power, may start the fan, and keeps the screen on while the tab is in sight.",
    "Nothing is installed. The farm gets only the results, and credits them to this name.",
    "Stop, or close the tab, at any time: the farm gives the unfinished work to others.",
  ],
  threads: "Threads",
  threadsOf: (threads: number, cores: number): string => `${threads} of ${cores}`,
  offerCard: "Lend the graphics card too. It may grow hot, and give up to 2 GB of its memory.",
  testingCard: "Testing the graphics card…",
  card: (name: string): string => `Graphics card: ${name}.`,
  cardUnused: "The graphics card is not used, and the threads go on:",
  start: "Start lending",
  stop: "Stop lending",
  atWork: "This computer is lent",
  idle: "Nothing is running. It starts only when you press the button.",
  states: {
    starting: "Starting…",
    held: "The farm gives this computer no work for now, because its jobs failed or were refused.",
    stopping: "Handing the work back…",
  },
  searching: (threads: number): string => `Searching on ${count(threads, "thread")}.`,
  crowded: (admitted: number, threads: number): string =>
    `Others use this link too, so it has room for ${admitted} of your ${count(threads, "thread")}.`,
  noWork: "Waiting: the farm has no job for this computer just now.",
  unreachable: "The farm does not answer. This page keeps trying.",
  keyless:
    "The link's key does not reach the farm: a proxy on the way drops the Authorization header. Tell the farm's owner.",
  refusals: {
    "old-browser": "This browser cannot run the search, which needs WebAssembly SIMD. Update it, or use another.",
    "bad-link": "This invitation link is incomplete. Copy all of it, or ask for a new one.",
    revoked: "This invitation has been withdrawn, or is not this farm's. Nothing is running. Ask for a new link.",
    "other-release": "The farm now runs another release of Krechy, so the work has stopped. Reload the page.",
  },
  huntBest: "The hunt's best",
  contributed: "From this tab",
  jobs: "Jobs finished",
  credit: (name: string, { jobs, threadSeconds, finds }: Credit): string =>
    `In all, ${name} has given ${numbers.duration(threadSeconds)} of thread time, finished ${count(jobs, "job")} ` +
    `and raised a hunt's best score ${count(finds, "time")}.`,
  bestFind: (score: number, variant: Variant): string => `The longest find has ${count(score, "move")}, in ${variant}.`,
  boardLabel: "The game that this computer is working on",
  job: (hunt: number, strategy: string, variant: Variant, moves: number): string =>
    `Hunt ${hunt}, ${strategy} in ${variant}: ${count(moves, "move")} in this job.`,
  noJob: "The game that this computer works on will show here.",
};
