/** A webhook on a free port of this machine, which keeps what it is sent. */
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** `status`, or what it makes of a message, is the answer; 0 is none. `taken` are the messages that it has accepted. */
export async function startWebhook(status = 204) {
  const hook = { url: "", status, requests: [], taken: [] };
  const server = createServer(async (request, response) => {
    const message = await json(request);
    hook.requests.push({ path: request.url, headers: request.headers, message });
    const answer = typeof hook.status === "function" ? hook.status(message) : hook.status;
    if (answer === 0) return;
    if (answer < 300) hook.taken.push(message);
    response.writeHead(answer, { Location: "/elsewhere" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  hook.url = `http://127.0.0.1:${(server.address() as { port: number }).port}/hooks/secret`;
  return hook;
}
