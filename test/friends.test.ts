/** Guests of a plain hunt, with no Redis. The local network is a namespace's own. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Coordinator, HostBroker, Store } from "@krechy/coordinator";
import { orderSchema, readLink } from "@krechy/shared";
import { LocalBroker } from "@krechy/worker";
import { expect, onTestFinished, test } from "vitest";
import { planOf, runOrder, SENDER, SMALL_JOBS } from "./support/hand-broker.ts";
import { BIN, CLEAN_ENV, krechy, scratchFolder, startKrechy } from "./support/krechy.ts";
import { skipIfMissing } from "./support/missing.ts";
import { MissingProgram } from "./support/programs.ts";

const HUNT = ["hunt", "--strategy", "random", "--threads", "1", "--gpu", "off"];

test("a friend searches for a plain hunt and hears of it, and no message of a guest ends the hunt", async () => {
  const hunt = startKrechy([...HUNT, "--port", 0], { cwd: scratchFolder() });
  await expect.poll(() => hunt.output.stderr).toMatch(/Watch and play at \S+\n/);
  const [url] = /http:\S+/.exec(hunt.output.stderr);
  const link = (await krechy(["farm", "invite", "Ada", "--url", url, "--address", url])).stdout.trim();
  const headers = { authorization: `Bearer ${readLink(link).key}` };
  const forged = { report: { kind: "failure", orderId: "x", sender: SENDER, seconds: 0, reason: "x" }, room: 0 };
  for (const [body, status] of [
    ["{}", 400],
    [JSON.stringify(forged), 200],
  ]) {
    expect((await fetch(`${url}/api/guest/report`, { method: "POST", headers, body })).status).toBe(status);
  }
  const friend = startKrechy(["worker", "--join", link, "--threads", 1, "--gpu", "off"]);
  await expect.poll(() => friend.output.stderr).toMatch(/The hunt's best is \d+\. This link has/);
  const credit = async () => (await (await fetch(`${url}/api/guests`)).json())[0].credit.moves;
  await expect.poll(credit).toBeGreaterThan(0);
  await friend.kill();
  expect((await hunt.kill("SIGINT")).code).toBe(0);
});

function openHunt() {
  const sender = { ...SENDER, name: "own", instance: "own" };
  /** It is busy until the guest has had its turn. */
  const pool = {
    ...{ sender, size: 1, busy: 1, stop() {}, stopAll() {}, close() {} },
    heartbeat: (state) => ({ sender, state, threads: 1, running: [] }),
    run: async (order) => ({ kind: "result", orderId: order.id, sender, seconds: 0, result: runOrder(order) }),
  };
  const data = scratchFolder();
  const store = Store.open(data, "owner");
  const coordinator = new Coordinator(store, new HostBroker(new LocalBroker(pool)), { budgets: SMALL_JOBS });
  onTestFinished(() => coordinator.settle().finally(() => store.close()));
  const { guests, steering, views } = coordinator;
  const guest = guests.withKey(guests.invite("Ada", 1).key);
  const take = async (instance) => {
    const heartbeat = { sender: { ...SENDER, instance }, state: "active", threads: 1, running: [] };
    const orders = [];
    const ask = async () => orders.push(...(await guest.beat({ heartbeat, waiting: [], room: 1 })).orders);
    await expect.poll(ask, { interval: 10 }).toBe(1);
    return { heartbeat, order: orderSchema.parse(orders[0]) };
  };
  const answer = ({ heartbeat: { sender }, order }, result = runOrder(order)) =>
    guest.report({ report: { kind: "result", orderId: order.id, sender, seconds: 0, result }, room: 0 });
  return { data, pool, steering, views, guest, take, answer };
}

test("a claim credits the guest whose machine found the game", async () => {
  const { data, steering, views, take, answer } = openHunt();
  const id = steering.start(planOf({ strategy: "random" }));
  await answer(await take("finds"));
  await krechy(["claim", views.hunt(id).gameId, "--author", "Ola", "--out", "claim", "--data", data], { cwd: data });
  expect(readFileSync(join(data, "claim/letter.md"), "utf8")).toContain("on the computer of Ada");
});

test("the hunt's own thread repeats a guest's part of a count, and takes back what a guest leaves", async () => {
  const { pool, steering, views, guest, take, answer } = openHunt();
  const id = steering.start(planOf({ strategy: "count", depth: 3 }));
  const left = await take("leaves");
  await guest.beat({ heartbeat: { ...left.heartbeat, state: "left" }, waiting: [], room: 0 });
  const { heartbeat, order } = await take("lies");
  const result = runOrder(order);
  result.counted.positions[2] = String(Number(result.counted.positions[2]) - 8);
  result.counted.upToSymmetry[2] = String(Number(result.counted.upToSymmetry[2]) - 1);
  pool.busy = 0;
  await answer({ heartbeat, order }, result);
  await expect.poll(() => views.hunt(id).state, { interval: 10 }).toBe("finished");
  const counts = { positions: ["28", "382", "3368"] };
  expect(views.hunt(id)).toMatchObject({ counts, confirmed: true, audits: { mismatches: 1 } });
});

/** Runs the command on a machine whose addresses are a container bridge's and 192.168.7.2. */
async function homeNetwork() {
  const setUp = `ip link set lo up && ip link add eth0 type veth peer name docker0 && ip addr add 192.168.7.2/24 dev eth0 &&
    ip addr add 192.168.0.1/24 dev docker0 && ip link set eth0 up && ip link set docker0 up`;
  if (spawnSync("unshare", ["-rn", "sh", "-c", setUp]).status !== 0) {
    throw new MissingProgram("this needs Linux with unshare, nsenter, ip and user namespaces");
  }
  const holder = spawn("unshare", ["-rn", "sh", "-c", `${setUp} && echo && exec cat`]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, "data");
  const enter = ["-t", String(holder.pid), "-U", "-n", "--preserve-credentials", process.execPath, BIN];
  const options = { cwd: scratchFolder(), env: CLEAN_ENV, encoding: "utf8" } as const;
  return {
    cwd: options.cwd,
    run: (...args) => spawnSync("nsenter", [...enter, ...args], options),
    listeners: () =>
      readFileSync(`/proc/${holder.pid}/net/tcp`, "utf8")
        .match(/\w+:\w+(?= 0+:0+ 0A)/g)
        .sort(),
    async hunt() {
      const child = spawn("nsenter", [...enter, ...HUNT], options);
      onTestFinished(() => void child.kill());
      let said = "";
      child.stderr.on("data", (text) => (said += text));
      await expect.poll(() => said).toContain("Watch and play");
      return () => child.kill("SIGINT") && once(child, "close");
    },
  };
}

test("a hunt is closed to its network until someone is invited, and then asks there for a token", async () => {
  const { cwd, run, listeners, hunt } = await skipIfMissing(homeNetwork());
  const [loopback, lan] = ["0100007F:1052", "0207A8C0:1052"];
  let stop = await hunt();
  expect(listeners()).toEqual([loopback]);
  const { address } = readLink(run("farm", "invite", "Ada").stdout.trim());
  expect(address).toBe("http://192.168.7.2:4178/");
  await stop();
  stop = await hunt();
  expect(listeners()).toEqual([loopback, lan]);
  const file = join(cwd, "krechy-data/lan.json");
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(run("farm", "status", "--url", address).stderr).toContain("needs its token");
  const { token } = JSON.parse(readFileSync(file, "utf8"));
  expect(run("farm", "revoke", "Ada", "--url", address, "--token", token).status).toBe(0);
  await stop();
  await hunt();
  expect(listeners()).toEqual([loopback]);
});
