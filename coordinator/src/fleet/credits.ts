/** What each name has done for the farm, in totals that outlive restarts. */
import {
  addWork,
  type Credit,
  MAX_WORKER_NAME_LENGTH,
  NO_WORK,
  type Sender,
  unusualFigure,
  type Variant,
} from "@krechy/shared";
import type { Events } from "../events.ts";
import type { Store } from "../store/store.ts";

/** A crash loses at most this much of everyone's work from the credits. The hunts' own totals lose none. */
const SAVE_EVERY_MS = 5000;

/** A cluster may name every batch job anew. Past this, the name with least time and no find makes way. */
const MAX_NAMES = 10_000;

type Row = Omit<Credit, "guest" | "best"> & { guest: number; variant: Variant | null; score: number | null };

export class Credits {
  private readonly credits = new Map<string, Credit>();
  private readonly unsaved = new Set<string>();
  private savedAt = performance.now();

  constructor(
    private readonly store: Store,
    events: Events,
  ) {
    const sql = `SELECT name, guest, moves, games, positions, thread_seconds AS threadSeconds, jobs, finds,
      best_variant AS variant, best_score AS score FROM credits`;
    for (const { guest, variant, score, ...totals } of store.db.all<Row>(sql)) {
      const best = variant === null || score === null ? null : { variant, score };
      this.credits.set(totals.name, { ...totals, guest: guest === 1, best });
    }
    events.on("work", ({ worker, work, threadSeconds }) => {
      const credit = this.change(worker);
      Object.assign(credit, addWork(credit, work)).threadSeconds += threadSeconds;
    });
    events.on("job", ({ outcome, worker }) => {
      if (outcome === "done" && worker !== undefined) this.change(worker).jobs++;
    });
    events.on("gain", ({ huntId, gameId }) => this.creditFind(huntId, gameId));
  }

  of(name: string): Credit {
    const credit = this.credits.get(name) ?? blankCredit(name);
    return { ...credit, threadSeconds: Math.round(credit.threadSeconds * 1000) / 1000 };
  }

  /** Most moves first. */
  list(limit: number): Credit[] {
    const ranked = [...this.credits.values()].filter(({ moves, finds }) => moves + finds > 0);
    ranked.sort((a, b) => b.moves - a.moves);
    return ranked.slice(0, limit).map(({ name }) => this.of(name));
  }

  ofGuest(linkName: string): Credit {
    return { ...this.of(this.nameOfGuest(linkName)), guest: true };
  }

  /** The name under which a link's holders work. Credit, penalties and provenance go by name, so it is never a worker's. */
  nameOfGuest(linkName: string): string {
    return this.isWorker(linkName) ? this.spareName(linkName) : linkName;
  }

  /** To be called before any news of the sender is taken. A guest makes way for a worker, and takes its credit along. */
  meet({ name, guest }: Sender): void {
    const known = this.credits.get(name);
    if (!known) this.change(name).guest = guest === true;
    if (!known?.guest || guest) return;
    const spare = this.spareName(name);
    Object.assign(this.change(spare), sum(this.of(spare), known));
    this.credits.set(name, blankCredit(name));
    this.unsaved.add(name);
    this.save();
  }

  tick(now: number): void {
    if (now - this.savedAt >= SAVE_EVERY_MS) this.save();
  }

  save(): void {
    this.savedAt = performance.now();
    if (this.unsaved.size === 0) return;
    this.store.transaction(() => {
      for (const name of this.unsaved) this.write(name);
    });
    this.unsaved.clear();
  }

  private isWorker(name: string): boolean {
    return this.credits.get(name)?.guest === false;
  }

  private spareName(name: string): string {
    for (let number = 1; ; number++) {
      const suffix = number === 1 ? " (guest)" : ` (guest ${number})`;
      const spare = name.slice(0, MAX_WORKER_NAME_LENGTH - suffix.length) + suffix;
      if (spare !== name && !this.isWorker(spare)) return spare;
    }
  }

  /** A game that another hunt had stored before stays the find of whoever came first. */
  private creditFind(huntId: number, gameId: number): void {
    const stored = this.store.games.find(gameId);
    if (stored?.huntId !== huntId || stored.worker === null) return;
    const credit = this.change(stored.worker);
    const { variant, moves } = stored.game;
    credit.finds++;
    // A score from another figure would pass for one from the cross.
    if (!unusualFigure(stored.category) && moves.length > (credit.best?.score ?? 0))
      credit.best = { variant, score: moves.length };
    this.write(stored.worker);
  }

  private change(name: string): Credit {
    this.unsaved.add(name);
    const known = this.credits.get(name);
    if (known) return known;
    if (this.credits.size >= MAX_NAMES) this.dropLeast();
    const credit = blankCredit(name);
    this.credits.set(name, credit);
    return credit;
  }

  private dropLeast(): void {
    const isLess = (a: Credit, b: Credit): boolean =>
      (Number(a.guest) - Number(b.guest) || a.finds - b.finds || a.threadSeconds - b.threadSeconds) < 0;
    const { name } = [...this.credits.values()].reduce((least, other) => (isLess(other, least) ? other : least));
    this.credits.delete(name);
    this.unsaved.add(name);
  }

  private write(name: string): void {
    const credit = this.credits.get(name);
    if (!credit) {
      this.store.db.run("DELETE FROM credits WHERE name = @name", { name });
      return;
    }
    const { guest, best, ...totals } = credit;
    this.store.db.run(
      `INSERT OR REPLACE INTO credits
       VALUES (@name, @guest, @moves, @games, @positions, @threadSeconds, @jobs, @finds, @variant, @score)`,
      { ...totals, guest: Number(guest), variant: best?.variant ?? null, score: best?.score ?? null },
    );
  }
}

function sum(own: Credit, other: Credit): Credit {
  return {
    ...addWork(own, other),
    name: own.name,
    guest: other.guest,
    threadSeconds: own.threadSeconds + other.threadSeconds,
    jobs: own.jobs + other.jobs,
    finds: own.finds + other.finds,
    best: (own.best?.score ?? 0) > (other.best?.score ?? 0) ? own.best : other.best,
  };
}

function blankCredit(name: string): Credit {
  return { name, guest: false, ...NO_WORK, threadSeconds: 0, jobs: 0, finds: 0, best: null };
}
