/** What stands between a guest and its farm, all on this machine: a school's proxy, and a front with a certificate. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./krechy.ts";
import { needProgram } from "./missing.ts";

/** Only the proxy knows this name, and takes it for 127.0.0.1. */
export const FAR_HOST = "farm.test";

export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

function passOn(incoming, outgoing, { port, path, headers }) {
  const onward = request({ host: "127.0.0.1", port, path, headers, method: incoming.method }, (answer) =>
    answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
  );
  incoming.pipe(onward.on("error", () => outgoing.destroy()));
}

/** `asked` lists its requests. It wants the `login`, leaves out the header `drop`, and gives all a `refusal`. */
export async function startForwardProxy({ login = undefined, drop = undefined, refusal = undefined } = {}) {
  const asked = [];
  const refusalOf = ({ method, url, headers }) => {
    asked.push(`${method} ${url}`);
    return login && headers["proxy-authorization"] !== `Basic ${btoa(login)}` ? 407 : refusal;
  };
  const server = createServer((incoming, outgoing) => {
    const status = refusalOf(incoming);
    if (status) return outgoing.writeHead(status).end();
    const { port, pathname: path } = new URL(incoming.url);
    const headers = Object.fromEntries(Object.entries(incoming.headers).filter(([name]) => name !== drop));
    passOn(incoming, outgoing, { port, path, headers });
  });
  server.on("connect", (incoming, socket) => {
    const status = refusalOf(incoming);
    socket.on("error", () => {}).write(`HTTP/1.1 ${status ?? 200} Proxy\r\n\r\n`);
    if (status) return socket.end();
    pipeline(socket, connect(Number(incoming.url.split(":")[1]), "127.0.0.1"), socket, () => {});
  });
  return { host: `127.0.0.1:${await listen(server)}`, asked };
}

/** TLS in front of a local server. The certificate is its own authority, and with negative `days` it has expired. */
export async function startTlsFront(url, { name = FAR_HOST, days = 1 } = {}) {
  const [{ path, env }, folder] = [await needProgram("openssl"), scratchFolder()];
  const run = (words) => execFileSync(path, words.split(" "), { env, cwd: folder, stdio: "ignore" });
  writeFileSync(join(folder, "names"), `subjectAltName=DNS:${name}`);
  run("req -new -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=front -keyout key -out request");
  run(`x509 -req -in request -signkey key -extfile names -days ${days} -out cert`);
  const [key, cert] = ["key", "cert"].map((file) => readFileSync(join(folder, file)));
  const server = createTlsServer({ key, cert }, (incoming, outgoing) =>
    passOn(incoming, outgoing, { port: new URL(url).port, path: incoming.url, headers: incoming.headers }),
  );
  return { port: await listen(server), certificate: join(folder, "cert") };
}
