/**
 * A plain hunt listens on loopback. Once its owner has invited someone, it also listens on the local network, where it
 * is a farm with a token. The data directory keeps that address, so that the links outlast a restart.
 */
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { isLoopback, messageOf, problemError, readJson } from "@krechy/shared";
import * as z from "zod";

/** The private ranges, likeliest at home first. */
const PRIVATE_RANGES = [/^192\.168\./, /^10\./, /^172\.(1[6-9]|2\d|3[01])\./];

/** Those of containers, virtual machines and tunnels, on which no friend's computer is. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vboxnet|podman|cni|lx[cd]|u?tun|wg|bridge)|virtual|vmware/i;

const keptSchema = z.object({ token: z.string().min(32), addresses: z.array(z.url()) });

export interface LanOptions {
  readonly file: string;
  /** Where the server listens already. */
  readonly main: () => AddressInfo;
  /** Given by the owner. Without it, one is made and kept in `file`. */
  readonly token?: string;
  readonly listen: (host: string, port: number, token: string) => Promise<void>;
  readonly tell: (message: string) => void;
}

export class Lan {
  private readonly kept: z.infer<typeof keptSchema>;
  private readonly opened = new Map<string, Promise<void>>();

  constructor(private readonly options: LanOptions) {
    const { file } = options;
    const kept = existsSync(file) ? keptSchema.safeParse(readJson(readFileSync(file)).json).data : undefined;
    this.kept = kept ?? { token: randomBytes(24).toString("hex"), addresses: [] };
  }

  /** For the guests of an earlier run. On another network it stays closed. */
  async reopen(): Promise<void> {
    for (const address of this.kept.addresses) {
      await this.open(address).catch((error) => this.options.tell(`Earlier links do not work: ${messageOf(error)}`));
    }
  }

  /**
   * Listens for a link, and gives its address: the `wanted` one if that is this machine's, or without one the likeliest.
   * Undefined if there is none such.
   */
  async addressFor(wanted?: string): Promise<string | undefined> {
    const own = Object.entries(networkInterfaces()).flatMap(([name, infos = []]) =>
      infos.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => ({ name, address })),
    );
    const real = own.filter(({ name }) => !VIRTUAL_INTERFACE.test(name));
    const [home] = PRIVATE_RANGES.flatMap((range) => real.filter(({ address }) => range.test(address)));
    const [inUse] = this.opened.keys();
    const address = wanted ?? inUse ?? (home && `http://${home.address}:${this.options.main().port}/`);
    const isOwn = (url: URL): boolean =>
      url.href === `http://${url.host}/` && own.some((each) => each.address === url.hostname);
    if (!address || !isOwn(new URL(address))) return undefined;
    await this.open(address);
    this.kept.addresses = [...this.opened.keys()];
    writeFileSync(this.options.file, `${JSON.stringify(this.kept, null, 2)}\n`, { mode: 0o600 });
    return address;
  }

  private async open(address: string): Promise<void> {
    const { main, token, file, listen, tell } = this.options;
    if (!isLoopback(main().address)) return;
    const { hostname, port } = new URL(address);
    const opening =
      this.opened.get(address) ??
      listen(hostname, Number(port || 80), token ?? this.kept.token).then(
        () =>
          tell(
            `Guests reach this hunt at ${address}; anything else there takes ${token ? "its token" : `the token in ${file}`}`,
          ),
        (error) => {
          this.opened.delete(address);
          throw problemError({ reason: "trouble", detail: `cannot listen on ${address} (${error.code})` });
        },
      );
    this.opened.set(address, opening);
    await opening;
  }
}
