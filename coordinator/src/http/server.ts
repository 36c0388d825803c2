/** The server: how it listens, and how a request meets the limits, the guards, the routes and the page. */
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { problemError } from "@krechy/shared";
import express, { type Express, type Request } from "express";
import type { Logger } from "pino";
import type { Coordinator } from "../coordinator.ts";
import { DIST } from "../dist.ts";
import { createMetrics, type Metrics } from "../metrics/index.ts";
import { Access, type AccessOptions, accessRoutes } from "./access.ts";
import { answerErrors } from "./errors.ts";
import { EventStream } from "./event-stream.ts";
import { gameRoutes } from "./game-routes.ts";
import { GameShelf } from "./game-shelf.ts";
import { limitRate, setBrowserHeaders } from "./guards.ts";
import { answerGuest, refuseStranger } from "./guest-gate.ts";
import { guestListRoutes, searchRoutes } from "./guest-routes.ts";
import { huntRoutes } from "./hunt-routes.ts";
import { echo } from "./input.ts";
import { Lan } from "./lan.ts";
import { HTTP_LIMITS, type HttpLimits } from "./limits.ts";
import { withOpenApi } from "./openapi.ts";
import { downloadQuery } from "./schemas.ts";
import { Turns } from "./turns.ts";
import { Uploads } from "./uploads.ts";
import { checkSound, watchRoutes } from "./watch-routes.ts";

export { HTTP_LIMITS };

/** These count against no rate and wait for no turn. */
const HEALTH_CHECKS = ["/healthz", "/readyz"];
const LAN_FILE = "lan.json";
const NO_BODY = Buffer.alloc(0);

export interface ServerOptions extends AccessOptions {
  readonly host: string;
  /** Tried in turn until one is free; 0 is any free port. */
  readonly ports: readonly number[];
  readonly log: Logger;
  readonly limits?: Partial<HttpLimits>;
  /** Whether an invitation opens it to the local network. */
  readonly opensToLan?: boolean;
}

export interface RunningServer {
  readonly url: string;
  /** Ends event streams and open connections at once. */
  close(): Promise<void>;
}

/** Serves the API and the page. If it cannot listen, it rejects with the system's error. */
export async function serve(coordinator: Coordinator, options: ServerOptions): Promise<RunningServer> {
  const { host, ports, log } = options;
  const limits = { ...HTTP_LIMITS, ...options.limits };
  const turns = new Turns(limits.waitingRequests);
  const shelf = new GameShelf(coordinator.store.games, limits, turns);
  const events = new EventStream(coordinator, shelf, limits, log);
  const requestTimeout = limits.requestSeconds * 1000;
  const uploads = new Uploads(limits.uploadBytes, turns);
  const parts = { events, shelf, turns, limits, uploads, metrics: createMetrics(coordinator) };
  const servers: Server[] = [];
  const serverWith = (token?: string): Server => {
    const app = createApp(coordinator, { ...parts, lan: options.opensToLan ? lan : undefined }, { ...options, token });
    const made = createServer({ requestTimeout, connectionsCheckingInterval: requestTimeout / 10 }, app);
    made.once("listening", () => {
      servers.push(made.on("error", (error) => log.warn({ err: error }, "a connection could not be accepted")));
    });
    return made.setTimeout(limits.silentSeconds * 1000);
  };
  const lan = new Lan({
    file: join(coordinator.store.db.directory, LAN_FILE),
    main: () => server.address() as AddressInfo,
    token: options.token,
    listen: async (address, port, token) => void (await once(serverWith(token).listen(port, address), "listening")),
    tell: (message) => coordinator.events.emit("warning", { message }),
  });
  const server: Server = serverWith(options.token);
  for (const port of ports) {
    try {
      await once(server.listen(port, host), "listening");
      break;
    } catch (error) {
      if (port !== ports.at(-1) && (error as NodeJS.ErrnoException).code === "EADDRINUSE") continue;
      events.close();
      throw error;
    }
  }
  if (options.opensToLan && coordinator.guests.count > 0) await lan.reopen();
  const close = async (): Promise<void> => {
    turns.close();
    events.close();
    const closings = servers.map((each) => new Promise((resolve) => each.close(resolve).closeAllConnections()));
    await Promise.all([shelf.close(), ...closings]);
  };
  return { url: urlOf(server.address() as AddressInfo), close };
}

interface AppParts {
  readonly events: EventStream;
  readonly shelf: GameShelf;
  readonly turns: Turns;
  readonly limits: HttpLimits;
  readonly uploads: Uploads;
  readonly metrics: Metrics;
  readonly lan?: Lan;
}

function createApp(coordinator: Coordinator, parts: AppParts, options: ServerOptions): Express {
  const access = new Access(options);
  const { events, shelf, turns, limits, uploads, metrics, lan } = parts;
  const routes = withOpenApi([
    ...huntRoutes(coordinator, shelf, turns),
    ...gameRoutes(coordinator, shelf, turns),
    ...watchRoutes(coordinator, events, metrics.registry, access),
    ...accessRoutes(access),
    ...guestListRoutes(coordinator, access.hasToken, lan),
    ...searchRoutes(),
  ]);

  const app = express().disable("x-powered-by").use(setBrowserHeaders);
  for (const each of routes) if (each.forGuests) app[each.method](each.path, answerGuest(coordinator, each));
  app.use(
    limitRate(access, limits.requestsPerMinute, "requests", ({ path }) => !HEALTH_CHECKS.includes(path)),
    limitRate(access, limits.writesPerMinute, "writes", ({ method }) => method === "POST"),
    limitRate(access, limits.pngsPerMinute, "pictures", asksForPng),
  );
  for (const each of routes) {
    const { method, path, rawBody, forGuests, answer } = each;
    if (forGuests) {
      app[method](path, refuseStranger);
    } else if (method === "get") {
      app.get(path, access.guard(each), async (request, response) => {
        if (!HEALTH_CHECKS.includes(path)) await turns.admit();
        if (!response.closed) await answer(request, NO_BODY, response);
      });
    } else {
      app.post(path, access.guard(each), (request, response) =>
        uploads.receive(request, rawBody ? limits.bodyBytes : limits.plainBodyBytes, async (body) => {
          await turns.admit();
          checkSound(coordinator);
          await answer(request, body, response);
        }),
      );
    }
  }
  for (const path of new Set(routes.map((route) => route.path))) {
    const methods = routes.filter((route) => route.path === path).map(({ method }) => method.toUpperCase());
    app.all(path, (request, response) => {
      response.set("Allow", methods.join(", "));
      throw problemError({ reason: "wrong-method", path, method: request.method, allowed: methods });
    });
  }
  app.use(
    express.static(fileURLToPath(new URL("web", DIST)), { cacheControl: false, redirect: false, acceptRanges: false }),
  );
  app.use((request) => {
    throw problemError({ reason: "no-route", path: echo(request.path) });
  });
  app.use(answerErrors(coordinator.store, uploads, options.log, metrics.countRefusedRequest));
  return app;
}

function asksForPng({ query }: Request): boolean {
  return downloadQuery.safeParse(query).data?.format === "png";
}

/** An address that works on this machine, also when the server listens on all of them. */
function urlOf({ address, family, port }: AddressInfo): string {
  if (address === "0.0.0.0" || address === "::") return `http://127.0.0.1:${port}`;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}
