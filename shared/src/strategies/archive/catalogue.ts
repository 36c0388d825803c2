/** A hunt's catalogue of the best families that its islands have ended on, with the effort spent on each. */

import type { FamilyRow, FamilyShelf, Planned, Storage } from "../../planning/planner.ts";
import { familyKey } from "../../rules/family.ts";
import { dotsOf, type Game } from "../../rules/game.ts";
import type { Point } from "../../rules/geometry.ts";

export const KEPT_FAMILIES = 1000;
export const KEPT_NEIGHBOURS = 4;

/** A neighbourhood is as promising as one that is this many moves shorter and has had half the effort. */
const MOVES_PER_DOUBLING = 3;

// A change of a few dots moves each measure by about an eighth of its step.
const OFFSET_STEP = 1;
const SPREAD_STEP = 0.25;
const SLANT_STEP = 0.1;

/** As many hunts as may run at once. A catalogue that is dropped is loaded again. */
const CATALOGUES_IN_MEMORY = 64;

export type Family = Pick<Game, "start" | "moves"> & Pick<FamilyRow, "visits" | "effort">;

/** Gives each hunt's catalogue. */
export function cataloguesIn(storage: Storage): (hunt: Pick<Planned, "id">) => Catalogue {
  const catalogues = new Map<number, Catalogue>();
  return ({ id }) => {
    if (!catalogues.has(id) && catalogues.size >= CATALOGUES_IN_MEMORY) catalogues.clear();
    const catalogue = catalogues.get(id) ?? new Catalogue(storage.families(id));
    catalogues.set(id, catalogue);
    return catalogue;
  };
}

export class Catalogue {
  private readonly shelf: FamilyShelf;
  /** Oldest first. */
  private rows: FamilyRow[];

  constructor(shelf: FamilyShelf) {
    this.shelf = shelf;
    this.rows = shelf.load();
  }

  /** A neighbourhood keeps its newest families of its best score. One that is no longer inherits their effort. */
  add(game: Game): void {
    const score = game.moves.length;
    if (this.rows.length >= KEPT_FAMILIES && this.rows.every((other) => other.score >= score)) return;
    const neighbourhood = neighbourhoodOf(game);
    const neighbours = this.inNeighbourhood(neighbourhood);
    if (neighbours.some((other) => other.score > score)) return;
    const key = familyKey(game);
    if (this.rows.some((other) => other.key === key)) return;
    const equals = neighbours.filter((other) => other.score === score);
    const row = { key, neighbourhood, score, visits: 0, effort: Math.max(0, ...equals.map(({ effort }) => effort)) };
    this.rows.push({ ...row, id: this.shelf.insert(row, game) });
    const kept = equals.slice(1 - KEPT_NEIGHBOURS);
    this.remove(neighbours.filter((other) => !kept.includes(other)));
    if (this.rows.length <= KEPT_FAMILIES) return;
    this.remove(this.rows.toSorted((a, b) => b.score - a.score || a.effort - b.effort).slice(KEPT_FAMILIES));
  }

  /** Books one job to the most promising family that has had less than `mostEffort`, and returns it as it was. */
  visit(mostEffort: number): Family | undefined {
    const promise = ({ score, effort }: FamilyRow): number => score - MOVES_PER_DOUBLING * Math.log2(1 + effort);
    const open = this.rows.filter(({ effort }) => effort < mostEffort);
    if (open.length === 0) return undefined;
    const chosen = open.reduce((best, row) =>
      (promise(row) - promise(best) || best.visits - row.visits) > 0 ? row : best,
    );
    const family = { ...this.shelf.gameOf(chosen), visits: chosen.visits++, effort: chosen.effort };
    for (const row of this.inNeighbourhood(chosen.neighbourhood)) {
      row.effort++;
      this.shelf.update(row);
    }
    return family;
  }

  private inNeighbourhood(name: string): FamilyRow[] {
    return this.rows.filter(({ neighbourhood }) => neighbourhood === name);
  }

  private remove(rows: readonly FamilyRow[]): void {
    for (const row of rows) this.shelf.remove(row);
    this.rows = this.rows.filter((row) => !rows.includes(row));
  }
}

/**
 * A rough description of a game's shape, the same under translation and symmetry: how far it grew away from its
 * start, how wide it is, and how it slants. One good game has hundreds of families that differ in a few dots at the
 * rim. They mostly share this name, so the effort spent on one of them counts for all.
 */
export function neighbourhoodOf(game: Game): string {
  const dots = dotsOf(game);
  const centre = centreOf(dots);
  const origin = centreOf(game.start);
  const offsets = dots.map(({ x, y }) => ({ x: x - centre.x, y: y - centre.y }));
  const width = Math.sqrt(average(offsets, ({ x }) => x * x));
  const height = Math.sqrt(average(offsets, ({ y }) => y * y));
  const slant = average(offsets, ({ x, y }) => x * y) / (width * height || 1);
  return [
    ...inSteps([centre.x - origin.x, centre.y - origin.y], OFFSET_STEP),
    ...inSteps([width, height], SPREAD_STEP),
    ...inSteps([slant], SLANT_STEP),
  ].join(" ");
}

function centreOf(points: readonly Point[]): Point {
  return { x: average(points, ({ x }) => x), y: average(points, ({ y }) => y) };
}

function average(points: readonly Point[], measure: (point: Point) => number): number {
  return points.reduce((sum, point) => sum + measure(point), 0) / points.length;
}

/** The nudge keeps a measure that lies exactly on a step from falling either way with the order of the sums. */
function inSteps(measures: number[], step: number): number[] {
  return measures.map((measure) => Math.floor(Math.abs(measure) / step + 1e-6)).sort((a, b) => a - b);
}
