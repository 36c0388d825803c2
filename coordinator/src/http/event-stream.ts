/** Server-sent events. Each is made once, and all clients share its bytes. */
import { problemError } from "@krechy/shared";
import type { Response } from "express";
import type { Logger } from "pino";
import type { Coordinator } from "../coordinator.ts";
import type { GameShelf } from "./game-shelf.ts";
import type { HttpLimits } from "./limits.ts";

const STATUS_INTERVAL_MS = 1000;

export class EventStream {
  private readonly clients = new Set<Response>();
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly coordinator: Coordinator,
    private readonly shelf: GameShelf,
    private readonly limits: HttpLimits,
    private readonly log: Logger,
  ) {
    this.timer = setInterval(() => this.broadcast("status", () => this.status()), STATUS_INTERVAL_MS);
    coordinator.events.on("gain", this.announce).on("import", this.announce);
  }

  add(client: Response): void {
    const { eventClients } = this.limits;
    if (this.clients.size >= eventClients) {
      throw problemError({ reason: "too-many-watchers", limit: eventClients });
    }
    const status = encode("status", this.status());
    // The second header keeps nginx from holding events back.
    client.set({ "Content-Type": "text/event-stream", "X-Accel-Buffering": "no" }).write(status);
    if (client.req.method === "HEAD") client.end();
    else this.clients.add(client.on("close", () => this.clients.delete(client)));
  }

  close(): void {
    clearInterval(this.timer);
    this.coordinator.events.off("gain", this.announce).off("import", this.announce);
    for (const client of this.clients) client.end();
  }

  private readonly announce = ({ gameId }: { gameId: number }): void => {
    this.broadcast("record", () => this.shelf.view(gameId).toString());
  };

  private status(): string {
    return JSON.stringify(this.coordinator.views.status());
  }

  /** Never throws: it runs inside the coordinator's own work, which no watcher may break. */
  private broadcast(name: "status" | "record", read: () => string): void {
    if (this.clients.size === 0) return;
    try {
      const event = encode(name, read());
      for (const client of this.clients) {
        // A client that lags misses statuses, as the next one says it all. If records pile up too, it is cut off.
        if (name === "status" && client.writableNeedDrain) continue;
        if (client.writableLength > this.limits.eventBacklogBytes) client.destroy();
        else client.write(event);
      }
    } catch (error) {
      this.log.error({ err: this.coordinator.store.explain(error) }, "an event could not be sent");
      for (const client of this.clients) client.destroy();
    }
  }
}

function encode(name: string, json: string): Buffer {
  return Buffer.from(`event: ${name}\ndata: ${json}\n\n`);
}
