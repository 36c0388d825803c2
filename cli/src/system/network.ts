/** The command's `fetch`: it goes through the proxy that the environment names, which Node's own does not. */
import { BlockList, isIP } from "node:net";
import { KrechyError } from "@krechy/shared";
import { Agent, type Dispatcher, fetch, ProxyAgent, type RequestInit, type Response } from "undici";

/** A proxy would take these for its own machine. */
const THIS_MACHINE = "localhost, 127.0.0.0/8, ::1, 0.0.0.0, ::";

/** Through a proxy, the only connection that this machine opens is to the proxy. */
const UNCONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

const direct = new Agent();
const agents = new Map<string, Dispatcher>();

export async function fetchByProxy(address: string | URL, request?: RequestInit): Promise<Response> {
  const proxy = proxyFor(new URL(address), process.env);
  if (!proxy) return fetch(address, { ...request, dispatcher: direct });
  const { variable, url } = proxy;
  // Proxies commonly allow tunnels to port 443 alone, so plain HTTP is sent without one.
  const dispatcher = agents.get(url.href) ?? new ProxyAgent({ uri: url.href, proxyTunnel: false });
  agents.set(url.href, dispatcher);
  return fetch(address, { ...request, dispatcher }).catch((error) => {
    if (!UNCONNECTED.test(error.cause?.code)) throw error;
    throw new KrechyError(`the proxy ${url.host} cannot be reached; check ${variable}`);
  });
}

export function proxyFor(target: URL, env: NodeJS.ProcessEnv): { variable: string; url: URL } | undefined {
  const names = [...(target.protocol === "https:" ? ["https_proxy", "HTTPS_PROXY"] : []), "http_proxy", "HTTP_PROXY"];
  const variable = names.find((name) => env[name]?.trim());
  const exempt = `${THIS_MACHINE}, ${env.no_proxy || env.NO_PROXY || ""}`.toLowerCase().split(/[\s,]+/);
  if (!variable || exempt.some((entry) => covers(entry, target))) return undefined;
  const text = String(env[variable]).trim();
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  // The text is not repeated, as it may hold a password.
  if (url && /^https?:$/.test(url.protocol) && !/%(?![\da-f]{2})/i.test(url.href)) return { variable, url };
  throw new KrechyError(`${variable} must be like http://HOST:PORT, with signs in a password percent-encoded`);
}

/** An entry of NO_PROXY is `*`, a name with all names under it, an address or a range, each with or without a port. */
function covers(entry: string, { protocol, hostname, port }: URL): boolean {
  const [, name = entry, onlyPort] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (onlyPort && onlyPort !== (port || (protocol === "https:" ? "443" : "80"))) return false;
  const [host = "", base = "", bits] = [hostname, ...name.split("/")].map((text) => text.replace(/[[\]]|\.$/g, ""));
  if (!isIP(base)) return name === "*" || (base !== "" && `.${host}`.endsWith(base.replace(/^\*?\.?/, ".")));
  const width = isIP(base) === 4 ? 32 : 128;
  const range = new BlockList();
  range.addSubnet(base, /^\d+$/.test(bits ?? "") ? Math.min(Number(bits), width) : width, familyOf(base));
  return range.check(host, familyOf(host));
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}
