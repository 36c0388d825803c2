/** Why `fetch` failed, in words that repeat nothing of the address, which may be a secret. */
import { plainText } from "./text/plain-text.ts";

const MAX_WORDS_LENGTH = 200;

const PROXY_LOGIN =
  "a proxy on the way wants a login (HTTP 407); give it in HTTPS_PROXY or HTTP_PROXY, as http://USER:PASSWORD@HOST:PORT";

/** The first pattern that fits the error or one of its causes names the fault. A browser tells nothing of it. */
const FAULTS: readonly [pattern: RegExp, words: string][] = [
  [/\(407\)/, PROXY_LOGIN],
  [/Proxy response \((5\d\d)\)/, "the proxy cannot reach it (HTTP $1)"],
  [/Proxy response \((\d+)\)/, "the proxy refuses to connect to it (HTTP $1); ask its keeper, or set NO_PROXY"],
  [/CERT_HAS_EXPIRED/, "its certificate has expired, or this machine's clock is wrong"],
  [/CERT_NOT_YET_VALID/, "its certificate is not valid yet; check this machine's clock"],
  [/CERT_ALTNAME_INVALID/, "its certificate is for another name; check the address"],
  [
    /SELF_SIGNED_CERT|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)|CERT_UNTRUSTED/,
    "its certificate is not trusted; name its authority's file in NODE_EXTRA_CA_CERTS",
  ],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, "it does not speak https; check the address"],
  [/ECONNREFUSED/, "nothing answers there"],
  [/ENOTFOUND|EAI_AGAIN/, "the host name is not known; check it, and whether this network needs HTTPS_PROXY"],
  [/E(HOST|NET)UNREACH/, "there is no route to it; this network may need HTTPS_PROXY"],
  [/ECONNRESET|EPIPE|UND_ERR_SOCKET/, "the connection broke"],
];

export function describeNetworkFault(error: unknown, patienceSeconds: number): string {
  const causes: NodeFault[] = [];
  for (let cause = error; cause instanceof Error; cause = cause.cause) causes.push(cause);
  const said = causes.map(({ name, code, message }) => `${name} ${code} ${message}`).join("\n");
  for (const [pattern, words] of FAULTS) {
    const match = pattern.exec(said);
    if (match) return words.replace("$1", match[1] ?? "");
  }
  if (/TimeoutError|ETIMEDOUT/.test(said)) return `no answer came in ${patienceSeconds} s`;
  const { code, message = String(error) } = causes.at(-1) ?? {};
  // The Fetch standard turns HTTP 407 into a failure that has no reason.
  return plainText(typeof code === "string" ? code : message, MAX_WORDS_LENGTH) || PROXY_LOGIN;
}

type NodeFault = Error & { readonly code?: unknown };
