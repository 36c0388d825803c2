/** The checker is JavaScript, so that what is read is what is run. `tsconfig.json` here checks its types. */

/** A line is `[x1, y1, x2, y2]`, and a point `[x, y]`. */
export interface Step {
  readonly line: number[];
  readonly played: boolean;
  readonly images?: number[][];
}

export interface Head {
  readonly variant: string;
  readonly start: number[][];
  readonly moves: number[][];
  readonly bound: number;
  readonly outline: Step[];
}

export interface Part {
  readonly moves: number[][];
  readonly route: Step[];
  readonly bytes: number;
}

export interface Claim extends Omit<Head, "outline"> {
  readonly prefix: number;
  readonly fromCross: boolean;
}

export class Rejection extends Error {}
export function checkCertificate(source: AsyncIterable<Uint8Array>): Promise<Claim>;
export function describeClaim(claim: Claim): string;
