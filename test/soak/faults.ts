/** What can go wrong, and the seeded choice of it. A fault holds while it awaits `lasting`, and then mends itself. */
import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { withRedis } from "../support/farm.ts";
import { createDice } from "./dice.ts";
import { GUEST, WORKERS } from "./farm.ts";
import { ROGUE_FAULTS } from "./rogue.ts";
import { SPOILER_FAULTS } from "./spoiler.ts";

export const FAULTS_A_ROUND = 4;

/** The longest outlast the 10 s after which an order is lost, and the 15 s after which a connection is. */
const LENGTHS_MS = [0, 300, 1000, 2000, 4000, 8000, 12_000, 17_000];
const MAX_DELAY_MS = 4000;

async function freeze(pid, lasting) {
  process.kill(pid, "SIGSTOP");
  await lasting();
  process.kill(pid, "SIGCONT");
}

async function restart(part, lasting, cause, expectedEnd) {
  expect(await part.end(cause)).toMatchObject(expectedEnd);
  await lasting();
  await part.start();
}

const PROCESS_FAULTS = {
  SIGKILL: ({ part, lasting }) => restart(part, lasting, (child) => child.kill("SIGKILL"), { signal: "SIGKILL" }),
  SIGTERM: ({ part, lasting }) => restart(part, lasting, (child) => child.kill("SIGTERM"), { code: 0 }),
  SIGSTOP: ({ part, lasting }) => freeze(part.pid(), lasting),
};

const COORDINATOR_FAULTS = {
  ...PROCESS_FAULTS,
  // The write-ahead log passes any of these sizes within seconds, most often in the middle of a page.
  "full disk": ({ part, lasting, dice }) =>
    restart(part, lasting, ({ pid }) => execFileSync("prlimit", [`--pid=${pid}`, `--fsize=${dice.below(2e6)}`]), {
      code: 1,
      stderr: expect.stringMatching(/is on a (full disk|disk that is full)/),
    }),
};

const GUEST_FAULTS = {
  ...PROCESS_FAULTS,
  "withdrawn link": ({ part, lasting }) =>
    restart(part, lasting, part.inviteAnew, { code: 1, stderr: expect.stringContaining("revoked") }),
};

const LINK_FAULTS = {
  "cut link": ({ part, lasting }) => part.link.suffer({ refuses: true }, lasting),
  "silent link": ({ part, lasting }) => part.link.suffer({ loses: ["commands", "replies"] }, lasting),
  "lost replies": ({ part, lasting }) => part.link.suffer({ loses: ["replies"] }, lasting),
  "slow link": ({ part, lasting, dice }) => part.link.suffer({ delayMs: 100 + dice.below(2000) }, lasting),
};

const configure = ({ redis }, name, value) => withRedis(redis.url, (client) => client.config("SET", name, value));

const REDIS_FAULTS = {
  SIGKILL: async ({ farm, lasting }) => {
    await farm.redis.kill();
    await lasting();
    await farm.redis.restart();
  },
  SIGSTOP: async ({ farm, lasting }) => freeze(await farm.redisInfo("process_id"), lasting),
  FLUSHALL: ({ farm }) => withRedis(farm.redis.url, (client) => client.flushall()),
  "full memory": async ({ farm, lasting }) => {
    await configure(farm, "maxmemory", 1);
    await lasting();
    await configure(farm, "maxmemory", 0);
  },
  // Orders and reports that were dealt with come back.
  "return to an old state": async ({ farm, lasting }) => {
    await configure(farm, "appendonly", "no");
    await lasting();
    await farm.redis.restart();
  },
};

const TARGETS = [
  { target: "redis", faults: REDIS_FAULTS },
  { target: "coordinator", faults: COORDINATOR_FAULTS },
  ...WORKERS.map((target) => ({ target, faults: PROCESS_FAULTS })),
  { target: GUEST, faults: GUEST_FAULTS },
  { target: "rogue", faults: ROGUE_FAULTS },
  { target: "spoiler", faults: SPOILER_FAULTS },
  ...["coordinator", ...WORKERS, GUEST].map((target) => ({ target, faults: LINK_FAULTS })),
];

/** These would hide a leak, by giving their target a fresh start. */
const RENEWING = ["SIGKILL", "SIGTERM", "full disk", "FLUSHALL", "return to an old state"];

/** From this part of the run on, only these are ever renewed. */
const RENEWING_SHARE = 0.4;
const NEVER_SPARED = ["recruit", GUEST];

/** Rounds of faults that overlap, each on another target. A target meets its kinds in turn, so that none is left out. */
export function drawRounds(seed, count) {
  const dice = createDice(seed, "rounds");
  const decks = new Map(TARGETS.map((each) => [each, []]));
  const deal = (victim, isSpared) => {
    const isAllowed = (kind) => !(isSpared && RENEWING.includes(kind));
    const left = decks.get(victim).filter(isAllowed);
    const deck = left.length > 0 ? left : Object.keys(victim.faults).filter(isAllowed);
    const [kind] = deck.splice(dice.below(deck.length), 1);
    decks.set(victim, deck);
    return kind;
  };
  return Array.from({ length: count }, (_, round) => {
    const victims = [...TARGETS];
    return Array.from({ length: FAULTS_A_ROUND }, () => {
      const [victim] = victims.splice(dice.below(victims.length), 1);
      const { target, faults } = victim;
      const kind = deal(victim, round >= count * RENEWING_SHARE && !NEVER_SPARED.includes(target));
      const strike = (farm, lasting) =>
        faults[kind]({ farm, part: farm.parts[target], lasting, dice: createDice(seed, round, target, kind) });
      return { target, kind, delayMs: dice.below(MAX_DELAY_MS), lengthMs: dice.pick(LENGTHS_MS), strike };
    });
  });
}
