/** Workers whose threads wait in place of searching, and then return real games. All else of them is real. */
import { coldJob, loadKernel } from "@krechy/kernel/node";
import { type Claim, type Job, PLAIN_WALK, type Work } from "@krechy/shared";
import { type OnProgress, type Outcome, Pool, type Thread, type ThreadTask } from "@krechy/worker/portable";
import { FOUND_GAME } from "./processes.ts";

const MOVES_A_SECOND = { archive: 110e6, random: 25e6 };
const MOVES_A_GAME = { archive: 320, random: 60 };

/** An island with the usual patience. One with more lasts that much longer, up to its budget. */
const ISLAND_SECONDS = { least: 1, most: 2 };

const kernel = loadKernel("5T");

/** Legal games of an island's size: random endings of a long one. */
const GAMES = Array.from(
  { length: 2000 },
  (_, seed) =>
    kernel.run({ ...coldJob("5T", "random", seed, 1), prefix: FOUND_GAME.moves.slice(0, 150) }).best as Claim,
);

type SimulatedJob = Extract<Job, { strategy: keyof typeof MOVES_A_SECOND }>;

class SimulatedThread implements Thread {
  /** Tells how far the running job has come. */
  tell = (): void => {};
  stop = (): void => {};
  /**
   * The first job is taken as partly done, so that results soon come at their steady rate. A guest that claimed much
   * more than ten times the speed would rightly be refused.
   */
  private partLeft = 0.1 + 0.9 * Math.random();

  async run({ job, cutoff }: ThreadTask, onProgress: OnProgress): Promise<Outcome> {
    // The few short endings that an archive hunt backtracks cannot be made up.
    if (!isSimulated(job)) return { kind: "result", result: kernel.run(job, cutoff) };
    const speed = MOVES_A_SECOND[job.strategy];
    const moves = movesOf(job);
    const seconds = (this.partLeft * moves) / speed;
    this.partLeft = 1;
    const startedAt = performance.now();
    const workOf = (part: number): Work => {
      const played = Math.round(Math.min(1, part) * moves);
      return { games: Math.ceil(played / MOVES_A_GAME[job.strategy]), moves: played, positions: 0 };
    };
    const workSoFar = (): Work => workOf((performance.now() - startedAt) / 1000 / seconds);
    this.tell = () => onProgress({ work: workSoFar() });
    const done = await new Promise<boolean>((resolve) => {
      setTimeout(resolve, 1000 * seconds, true);
      this.stop = () => resolve(false);
    });
    this.tell = () => {};
    const best = GAMES[Math.floor(Math.random() * GAMES.length)];
    const peer =
      job.strategy === "archive" ? GAMES.find((game) => game !== best && game.score === best?.score) : undefined;
    return { kind: "result", result: { done, work: done ? workOf(1) : workSoFar(), best, peer, outgrown: 0 } };
  }

  async close(): Promise<void> {}
}

export function simulatedPool(name: string, size: number): Pool {
  const threads = Array.from({ length: size }, () => new SimulatedThread());
  setInterval(() => {
    for (const thread of threads) thread.tell();
  }, 500).unref();
  return new Pool({ name, threads });
}

function isSimulated(job: Job): job is SimulatedJob {
  return job.strategy in MOVES_A_SECOND;
}

function movesOf(job: SimulatedJob): number {
  if (job.strategy === "random") return job.budget;
  const { patience } = job.walk ?? PLAIN_WALK;
  const plainSeconds = ISLAND_SECONDS.least + Math.random() * (ISLAND_SECONDS.most - ISLAND_SECONDS.least);
  const moves = (MOVES_A_SECOND.archive * plainSeconds * patience) / PLAIN_WALK.patience;
  return Math.min(job.budget, Math.max(moves, patience * MOVES_A_GAME.archive));
}
