/** Which links are made, and whose credit a name is. */
import { expect, test } from "vitest";
import { startWorker } from "./support/farm.ts";
import { handGuest, openFarm } from "./support/guests.ts";
import { krechy } from "./support/krechy.ts";

test("a working link is replaced only by those who say so", async () => {
  const farm = await openFarm();
  const { key } = await farm.invite("Ada");
  const invite = (...flags) => krechy(["farm", "--url", farm.url, "invite", "Ada", ...flags]);
  expect(await farm.call("api/guests", { name: " Ada " })).toMatchObject({ status: 409, reason: "guest-exists" });
  expect(await invite()).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("--replace") });
  expect((await farm.call("api/guest", undefined, key)).status).toBe(200);
  expect(await invite("--replace")).toMatchObject({ code: 0, stderr: expect.stringContaining("no longer works") });
  expect((await farm.call("api/guest", undefined, key)).status).toBe(401);
});

test("a farm with no token makes no link for other machines", async () => {
  const farm = await openFarm();
  for (const address of ["https://example.org/krechy/", "http://192.0.2.1:4178"]) {
    expect(await farm.call("api/guests", { name: "Ada", address })).toMatchObject({ reason: "invite-unguarded" });
  }
  expect((await farm.call("api/guests")).json).toEqual([]);
});

test.each(["guest", "worker"])("a guest and a worker of one name keep their credits apart, %s first", async (first) => {
  let farm = await openFarm();
  const name = "attic".padEnd(64, "!");
  const hunts = {};
  const search = async (kind) => {
    const worker = kind === "worker" && startWorker(farm.redis.url, name);
    if (worker) await expect.poll(() => farm.coordinator.credits.nameOfGuest(name)).not.toBe(name);
    const id = farm.start({ strategy: "random", maxMoves: 1000 });
    if (kind === "guest") {
      const guest = handGuest(farm, await farm.invite(name));
      await guest.answer((await guest.take())[0]);
    }
    await expect.poll(() => farm.hunt(id).moves).toBeGreaterThan(0);
    if (worker) await worker.kill("SIGTERM");
    await farm.call(`api/hunts/${id}/stop`, {});
    hunts[kind] = id;
  };
  for (const kind of first === "guest" ? ["guest", "worker"] : ["worker", "guest"]) await search(kind);

  farm = await farm.restart();
  const { json: credits } = await farm.call("api/credits");
  expect(credits.toSorted((a, b) => a.guest - b.guest)).toMatchObject([
    { name, guest: false, moves: farm.hunt(hunts.worker).moves },
    { name: `${name.slice(0, 56)} (guest)`, guest: true, moves: farm.hunt(hunts.guest).moves },
  ]);
  expect((await farm.call("api/guests")).json).toMatchObject([{ name, credit: credits.find(({ guest }) => guest) }]);
});
