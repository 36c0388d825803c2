/** A real coordinator with a real store and one search thread, served in this process on a free port. */
import { request } from "node:http";
import { Coordinator, Store } from "@krechy/coordinator";
import { serve } from "@krechy/coordinator/http";
import { LocalBroker, ThreadPool } from "@krechy/worker";
import pino from "pino";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./krechy.ts";

export const silentLog = pino({ enabled: false });

export function openCoordinator(worker = "tester") {
  const data = scratchFolder();
  const store = Store.open(data, "owner");
  const pool = new ThreadPool({ name: worker, threads: 1 });
  const coordinator = new Coordinator(store, new LocalBroker(pool));
  onTestFinished(async () => {
    // A store that a test has broken says so once more here.
    await coordinator.settle().catch(() => {});
    store.close();
  });
  return { coordinator, data };
}

export async function startApi({
  token = undefined,
  limits = {},
  worker = undefined,
  log = silentLog,
  ...access
} = {}) {
  const { coordinator, data } = openCoordinator(worker);
  const { url, close } = await serve(coordinator, { host: "127.0.0.1", ports: [0], token, limits, log, ...access });
  onTestFinished(close);

  /** `json` is there if the answer is JSON. */
  const call = async (path, options = {}) => {
    const response = await fetch(url + path, options);
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    const text = bytes.toString();
    return { status: response.status, headers: response.headers, bytes, text, json: isJson && JSON.parse(text) };
  };
  /** Sends a plain object as JSON, and anything else as it is. */
  const post = (path, body = undefined, headers = {}) =>
    body?.constructor === Object
      ? post(path, JSON.stringify(body), { "content-type": "application/json", ...headers })
      : call(path, { method: "POST", body, headers });
  /** For what `fetch` will not send. `write` gets the open request. */
  const raw = (path, options, write = (open) => open.end()) =>
    new Promise((resolve, reject) => {
      const open = request(url + path, { agent: false, ...options }, resolve).on("error", reject);
      onTestFinished(() => void open.destroy());
      write(open);
    });
  return { url, close, coordinator, data, call, post, raw };
}
