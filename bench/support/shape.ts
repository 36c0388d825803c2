/** A set of dots on a plane, and how many lines of five it holds when no two in one direction share a dot. */

export const SIDE = 96;
const LINE_LENGTH = 5;

/** The steps between cells along rows, columns and the two diagonals. A cell is x + y * SIDE. */
export const STEPS: readonly number[] = [1, SIDE, SIDE + 1, SIDE - 1];

const LINES_IN_RUN = Uint8Array.from({ length: SIDE }, (_, dots) => dots / LINE_LENGTH);

const isInside = (place: number): boolean => place > 0 && place < SIDE - 1;

export class Shape {
  readonly dots: number[] = [];
  lines = 0;

  private readonly isDot = new Uint8Array(SIDE * SIDE);

  /** For each direction and cell, the unbroken run of dots that ends just before it, and the one just after. */
  private readonly before = new Uint8Array(STEPS.length * SIDE * SIDE);
  private readonly after = new Uint8Array(STEPS.length * SIDE * SIDE);

  /** The rim stays empty, so that no run wraps round. */
  hasRoomAt(cell: number): boolean {
    return this.isDot[cell] === 0 && isInside(cell % SIDE) && isInside(Math.floor(cell / SIDE));
  }

  /** How many more lines the shape holds with a dot on this cell than without. */
  linesDueTo(cell: number): number {
    let lines = 0;
    for (let at = cell * STEPS.length; at < (cell + 1) * STEPS.length; at++) {
      const before = this.before[at] as number;
      const after = this.after[at] as number;
      const apart = (LINES_IN_RUN[before] as number) + (LINES_IN_RUN[after] as number);
      lines += (LINES_IN_RUN[before + 1 + after] as number) - apart;
    }
    return lines;
  }

  add(cell: number): void {
    this.lines += this.linesDueTo(cell);
    this.dots.push(cell);
    this.mark(cell, 1);
  }

  /** `index` is a place in `dots`, which the last dot then takes. */
  remove(index: number): void {
    const cell = this.dots[index] as number;
    this.lines -= this.linesDueTo(cell);
    this.dots[index] = this.dots.at(-1) as number;
    this.dots.pop();
    this.mark(cell, 0);
  }

  private mark(cell: number, isDot: 0 | 1): void {
    this.isDot[cell] = isDot;
    STEPS.forEach((step, direction) => {
      this.recount(this.before, cell, step, direction);
      this.recount(this.after, cell, -step, direction);
    });
  }

  /** Renews the counts from a changed cell onwards, up to the first gap. */
  private recount(runs: Uint8Array, changed: number, step: number, direction: number): void {
    let run = this.isDot[changed] ? (runs[changed * STEPS.length + direction] as number) + 1 : 0;
    for (let cell = changed + step; ; cell += step, run++) {
      runs[cell * STEPS.length + direction] = run;
      if (!this.isDot[cell]) return;
    }
  }
}
