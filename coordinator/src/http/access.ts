/** Who may read and who may write. */
import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { accessSchema, GUEST_KEY_PREFIX, isLoopback, type Problem, problemError } from "@krechy/shared";
import type { Request, RequestHandler } from "express";
import { echo } from "./input.ts";
import { jsonAnswer, type Route, route } from "./route.ts";

const PROXY_HEADERS = ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

export interface AccessOptions {
  readonly token?: string;
  /** With a token: anyone may read. */
  readonly public?: boolean;
}

export class Access {
  readonly hasToken: boolean;
  /**
   * A browser's event streams and downloads can carry no header, so they carry this `name=value`. It lets nobody write,
   * and so no other site can forge a write with it. Its name differs between farms, as cookies ignore ports.
   */
  readonly cookie: string;

  constructor(private readonly options: AccessOptions) {
    const pass = createHmac("sha256", options.token ?? "")
      .update("may read")
      .digest("hex");
    this.hasToken = options.token !== undefined;
    this.cookie = `krechy-${pass.slice(0, 8)}=${pass.slice(8)}`;
  }

  /** Whether the request bears the token, or the cookie that is given for it. */
  isOwner(request: Request): boolean {
    const cookies = request.get("Cookie")?.split(/; */) ?? [];
    return this.hasToken && (!this.objectToWrite(request) || cookies.some((each) => isSame(each, this.cookie)));
  }

  objectToRead(request: Request): Problem | undefined {
    return this.hasToken && (this.options.public || this.isOwner(request)) ? undefined : this.objectToWrite(request);
  }

  objectToWrite(request: Request): Problem | undefined {
    const { token } = this.options;
    if (token === undefined) return objectToOutsider(request);
    const given = bearerOf(request);
    if (given === undefined) return { reason: "token-needed" };
    return isSame(given, token) ? undefined : { reason: "token-wrong" };
  }

  guard({ method, open }: Route): RequestHandler {
    return (request, response, next) => {
      const problem = open ? undefined : method === "get" ? this.objectToRead(request) : this.objectToWrite(request);
      if (!problem) return next();
      if (this.hasToken) response.set("WWW-Authenticate", 'Bearer realm="krechy"');
      throw problemError(problem);
    };
  }
}

export function accessRoutes(access: Access): Route[] {
  const answers = { 200: jsonAnswer("Whether it may read", accessSchema) };
  return [
    route("GET /api/access", {
      name: "getAccess",
      summary: "Tell a client whether it may read",
      open: true,
      answers,
      handle: ({ request }, response) => response.json({ refusal: access.objectToRead(request) ?? null }),
    }),
    route("POST /api/access", {
      name: "signIn",
      summary: "Give a browser a cookie that lets it read",
      answers,
      handle: ({ request }, response) => {
        // With no Path the cookie holds for this address's folder, which has a proxy's path prefix in it.
        const secure = request.get("Origin")?.startsWith("https:") ? "; Secure" : "";
        if (access.hasToken) response.set("Set-Cookie", `${access.cookie}; HttpOnly; SameSite=Strict${secure}`);
        response.json({ refusal: null });
      },
    }),
  ];
}

export function bearerOf(request: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(request.get("Authorization") ?? "")?.[1];
}

/** A farm with no token serves its own machine: programs there, and its own page. */
function objectToOutsider(request: Request): Problem | undefined {
  const { host = "", origin } = request.headers;
  // Left to itself, nginx adds no header and rewrites Host. Only its HTTP/1.0 gives it away.
  const isProxied = request.httpVersion === "1.0" || PROXY_HEADERS.some((name) => name in request.headers);
  if (isProxied || bearerOf(request)?.startsWith(GUEST_KEY_PREFIX)) return { reason: "proxied" };
  // A site that has pointed its own name at this machine (DNS rebinding) passes as the same origin, but not here.
  if (!isLoopback(request.hostname ?? "")) return { reason: "foreign-host", host: echo(host) };
  if (origin !== undefined && origin !== `http://${host}`) return { reason: "foreign-page", origin: echo(origin) };
  return undefined;
}

function isSame(given: string, secret: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}
