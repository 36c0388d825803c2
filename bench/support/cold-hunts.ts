/** Cold hunts on one thread, one after another, through the real planner, store and kernel. */
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type * as CoordinatorPackage from "@krechy/coordinator";
import type * as SharedPackage from "@krechy/shared";
import type * as WorkerPackage from "@krechy/worker";
import * as z from "zod";

export const momentSchema = z.object({
  score: z.number(),
  /** Processor time of the whole process, so that waiting for a busy machine costs a hunt nothing. */
  seconds: z.number(),
  games: z.number().default(0),
  /** How many of the families that the run waits for it has. */
  families: z.number().default(0),
});

export type Moment = z.infer<typeof momentSchema>;

/** Each gain, and then the end. */
export type Run = readonly Moment[];

export type Build = typeof CoordinatorPackage & typeof SharedPackage & typeof WorkerPackage;

/** The packages of a built checkout: this one, or a release to compare with. */
export async function loadBuild(folder: string): Promise<Build> {
  const load = (name: string): Promise<object> => import(pathToFileURL(resolve(folder, name, "src/index.ts")).href);
  return Object.assign({}, await load("shared"), await load("worker"), await load("coordinator")) as Build;
}

/** What ends a run besides its hunt's target. The search learns nothing of it. */
export interface Finish {
  readonly seconds: number;
  /** Family ids. A store credits a family to the first hunt that finds it, so such a run needs a store of its own. */
  readonly families: readonly string[];
}

const LOOK_EVERY_MS = 250;

export class ColdHunts {
  private readonly build: Build;
  private readonly coordinator: CoordinatorPackage.Coordinator;

  constructor(build: Build, dataFolder: string) {
    const { Coordinator, LocalBroker, Store, ThreadPool } = build;
    const pool = new ThreadPool({ name: "bench", threads: 1 });
    this.build = build;
    this.coordinator = new Coordinator(Store.open(dataFolder, "owner"), new LocalBroker(pool));
  }

  run(request: object, finish: Finish): Promise<Run> {
    const { steering, events, views, store } = this.coordinator;
    const startedAt = processorSeconds();
    const id = steering.start(this.build.planHunt(this.build.huntRequestSchema.parse(request)));
    const moments: Moment[] = [];
    const familiesFound = (): number =>
      finish.families.filter((family) => store.games.ids("best", { family }, 1).length > 0).length;
    return new Promise((resolve) => {
      const note = ({ huntId }: { huntId: number }): void => {
        if (huntId !== id) return;
        const { score, games, state } = views.hunt(id);
        moments.push({ score, seconds: processorSeconds() - startedAt, games, families: familiesFound() });
        if (state !== "finished") return;
        clearInterval(timer);
        events.off("gain", note).off("hunt", note);
        resolve(moments);
      };
      const timer = setInterval(() => {
        const found = familiesFound();
        if (found > (moments.at(-1)?.families ?? 0)) note({ huntId: id });
        const hasAll = found > 0 && found === finish.families.length;
        if (hasAll || processorSeconds() - startedAt >= finish.seconds) steering.stop(id);
      }, LOOK_EVERY_MS);
      events.on("gain", note).on("hunt", note);
    });
  }

  async close(): Promise<void> {
    await this.coordinator.settle();
    this.coordinator.store.close();
  }
}

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function endOf(run: Run): Moment {
  return run.at(-1) as Moment;
}
