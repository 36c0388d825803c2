/** A coordinator's API, with each way in which a call can fail as one clear line. */
import { buffer } from "node:stream/consumers";
import {
  DEFAULT_PORT,
  describeNetworkFault,
  errorSchema,
  KrechyError,
  plainText,
  problemIn,
  UsageError,
} from "@krechy/shared";
import type * as z from "zod";
import { checkedToken } from "../flags/server.ts";

const PATIENCE_SECONDS = 20;
const MAX_MESSAGE_LENGTH = 500;

export interface FarmFlags {
  readonly url?: string;
  readonly token?: string;
  readonly json?: boolean;
}

export class FarmClient {
  /** With no slash at the end. It may have a path, as behind a proxy. */
  readonly address: string;
  private readonly token?: string;

  constructor({ url, token }: FarmFlags) {
    this.address = parseAddress(url?.trim() || `127.0.0.1:${DEFAULT_PORT}`);
    this.token = checkedToken(token);
  }

  async get<Answer>(path: string, schema: z.ZodType<Answer>): Promise<Answer> {
    return this.understand(await this.download(path), schema);
  }

  async post<Answer>(path: string, schema: z.ZodType<Answer>, fields: object): Promise<Answer> {
    const body = await buffer(this.stream(path, { method: "POST", body: JSON.stringify(fields) }));
    return this.understand(body, schema);
  }

  download(path: string): Promise<Buffer> {
    return buffer(this.stream(path));
  }

  /** For an answer of any length. Its patience is for each piece. */
  async *stream(path: string, request: RequestInit = {}): AsyncIterable<Uint8Array> {
    const headers = {
      ...(request.body && { "Content-Type": "application/json" }),
      ...(this.token && { Authorization: `Bearer ${this.token}` }),
    };
    const stopper = new AbortController();
    const timer = setTimeout(() => stopper.abort(new DOMException("", "TimeoutError")), PATIENCE_SECONDS * 1000);
    try {
      // A redirect that is followed turns a write into a read.
      const options = { ...request, headers, signal: stopper.signal, redirect: "manual" } as const;
      const response = await fetch(`${this.address}/api/${path}`, options);
      if (!response.ok) throw this.refusal(response.status, Buffer.from(await response.arrayBuffer()));
      for await (const piece of response.body ?? []) {
        timer.refresh();
        yield piece;
      }
    } catch (error) {
      if (error instanceof KrechyError) throw error;
      const advice = "check that it runs, and --url";
      throw new KrechyError(
        `cannot reach the coordinator at ${this.address}: ${describeNetworkFault(error, PATIENCE_SECONDS)}; ${advice}`,
      );
    } finally {
      clearTimeout(timer);
    }
  }

  private refusal(status: number, body: Buffer): KrechyError {
    const refusal = errorSchema.safeParse(parseJson(body)).data?.error;
    if (!refusal) return this.stranger(`answers with HTTP ${status}`);
    if (status === 401 && !this.token) {
      return new KrechyError("this coordinator needs its token; give it with --token or KRECHY_TOKEN");
    }
    if (problemIn(parseJson(body))?.reason === "token-needed") {
      return new KrechyError("the token did not reach the coordinator; a proxy on the way must pass on Authorization");
    }
    const message = plainText(refusal.message, MAX_MESSAGE_LENGTH);
    return status === 400 ? new UsageError(message) : new KrechyError(message);
  }

  private understand<Answer>(body: Buffer, schema: z.ZodType<Answer>): Answer {
    const answer = schema.safeParse(parseJson(body));
    if (answer.success) return answer.data;
    throw this.stranger("answers in a way that this version of krechy does not know");
  }

  private stranger(behaviour: string): KrechyError {
    return new KrechyError(`${this.address} ${behaviour}; check that --url names a running Krechy coordinator`);
  }
}

/** The text is never repeated in a message: it may be a Redis URL with its password. */
function parseAddress(text: string): string {
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError(`--url takes the coordinator's web address, such as http://127.0.0.1:${DEFAULT_PORT}`);
  }
  if (url.username || url.password) throw new UsageError("--url can hold no password; give the token with --token");
  return url.origin + url.pathname.replace(/\/+$/, "");
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}
