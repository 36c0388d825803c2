/** Writing a certificate, as docs/certificates.md specifies it. Its head and its parts are runs of gzip members. */
import { gzipSync, strToU8 } from "fflate";
import type { Game } from "../../rules/game.ts";
import type { Line, Move } from "../../rules/geometry.ts";
import { type Part, type Step, stepsOf } from "./part.ts";

export const CERTIFICATE_EXTENSION = "certificate.gz";

/** Steps are packed in blocks of this size, so that where a slice ends changes no byte. */
const BLOCK_BYTES = 1 << 16;

/** A split by which the head divides the claim among the first parts. */
export interface OutlineStep extends Step {
  /** These are left out together with the move. */
  readonly images?: readonly Move[];
}

export function certificateHead(fixed: Game, bound: number, outline: readonly OutlineStep[]): Uint8Array {
  const { variant, start, moves } = fixed;
  const position = { variant, start: start.map(({ x, y }) => [x, y]), moves: moves.map(endsOf) };
  return packLine({ format: "krechy-certificate-2", bound, ...position, outline: outline.map(writeStep) });
}

/** One job's part. */
export class CertificatePart {
  private readonly part: Part;
  private readonly packed: Uint8Array[] = [];
  private readonly block = new Uint8Array(BLOCK_BYTES);
  private packedBytes = 0;
  private stepBytes = 0;

  constructor(part: Part) {
    this.part = part;
  }

  /** About how long it would be if it were finished now. */
  get bytes(): number {
    return this.packedBytes + (this.stepBytes % BLOCK_BYTES);
  }

  add(steps: Uint8Array): void {
    for (let rest = steps; rest.length > 0; ) {
      const filled = this.stepBytes % BLOCK_BYTES;
      const piece = rest.subarray(0, BLOCK_BYTES - filled);
      this.block.set(piece, filled);
      this.stepBytes += piece.length;
      rest = rest.subarray(piece.length);
      if (filled + piece.length < BLOCK_BYTES) return;
      const member = pack(this.block);
      this.packed.push(member);
      this.packedBytes += member.length;
    }
  }

  finish(): Uint8Array<ArrayBuffer> {
    const { part, stepBytes } = this;
    const line = packLine({ moves: part.prefix.map(endsOf), route: stepsOf(part).map(writeStep), bytes: stepBytes });
    const members = [line, ...this.packed, pack(this.block.subarray(0, stepBytes % BLOCK_BYTES))];
    const whole = new Uint8Array(members.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const member of members) {
      whole.set(member, at);
      at += member.length;
    }
    return whole;
  }
}

function endsOf({ from, to }: Line): number[] {
  return [from.x, from.y, to.x, to.y];
}

function writeStep({ move, isPlayed, images }: OutlineStep): object {
  return { line: endsOf(move), played: isPlayed, images: images?.map(endsOf) };
}

function packLine(json: object): Uint8Array {
  return pack(strToU8(`${JSON.stringify(json)}\n`));
}

/** Unlike a platform's own zlib, this gives the same bytes everywhere, as audits need. */
function pack(bytes: Uint8Array): Uint8Array {
  return gzipSync(bytes, { level: 1, mtime: 0 });
}
