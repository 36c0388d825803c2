/** Bodies of requests, from their first byte until they are answered, in a fixed amount of memory. */
import { type Problem, problemError } from "@krechy/shared";
import type { Request } from "express";
import getRawBody from "raw-body";
import { MB } from "./limits.ts";
import type { Turns } from "./turns.ts";

/** What Node spends on keeping a chunk, which is most of the cost of a body that comes byte by byte. */
const CHUNK_OVERHEAD_BYTES = 256;

/** Refuses by the declared length before reading, and otherwise as soon as `limit` is passed. */
export function readBody(request: Request, limit: number): Promise<Buffer> {
  return getRawBody(request, { limit, length: request.get("Content-Length") }).catch((error) => {
    throw error.status === 413 ? problemError({ reason: "body-too-large", megabytes: limit / MB }) : error;
  });
}

export class Uploads {
  /** Each request's part of the room, oldest first. */
  private readonly held = new Map<Request, number>();

  constructor(
    private freeBytes: number,
    private readonly turns: Turns,
  ) {}

  async receive(request: Request, limit: number, use: (body: Buffer) => unknown): Promise<void> {
    const body = readBody(request, limit);
    // It may have to give way just after its reader has given up on it.
    request.on("error", () => {}).on("data", ({ length }) => this.hold(request, length + CHUNK_OVERHEAD_BYTES));
    this.pace(request);
    await body.then(use).finally(() => this.release(request));
  }

  /** One chunk a turn: many fast senders could otherwise keep the thread reading for seconds. */
  pace(request: Request): void {
    request.resume().on("data", () => {
      request.pause();
      void this.turns.take().then(() => request.resume());
    });
  }

  /** The oldest unfinished uploads give way, so those that stall cannot keep out one that is prompt. */
  private hold(request: Request, bytes: number): void {
    this.held.set(request, (this.held.get(request) ?? 0) + bytes);
    this.freeBytes -= bytes;
    for (const oldest of this.held.keys()) {
      if (this.freeBytes >= 0) return;
      if (oldest.readableEnded) continue;
      const problem: Problem = oldest === request ? { reason: "busy", what: "writes" } : { reason: "upload-stalled" };
      // Unlike `destroy`, this leaves the connection open for the refusal.
      oldest.emit("error", problemError(problem));
      this.release(oldest);
    }
  }

  private release(request: Request): void {
    request.removeAllListeners("data");
    this.freeBytes += this.held.get(request) ?? 0;
    this.held.delete(request);
  }
}
