/** A claim is true, whatever a worker does, or else it says that it is unconfirmed. */
import { newGame, readGame, resultSchema, writeGame } from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findingsOf } from "../cli/src/output/findings.ts";
import { disproveCoverage } from "../shared/src/strategies/backtrack/coverage.ts";
import { honest, openFarm, senderOf, spoiler } from "./support/audited-farm.ts";
import { FOUND_TEXT, searchTree } from "./support/farm.ts";
import { openByHand, runOrder } from "./support/hand-broker.ts";
import { krechy } from "./support/krechy.ts";

const PREFIX = 134;
const FOUND = readGame(FOUND_TEXT).game.moves;
const TREE = { strategy: "backtrack", from: FOUND_TEXT, prefix: PREFIX };
const EXHAUSTED = { stoppedBy: "exhausted", confirmed: true, ...searchTree(PREFIX) };

const COUNT = { strategy: "count", depth: 6 };
const QUIST = ["4", "56", "428", "2741", "13247", "52059"];
const COUNTED = { stoppedBy: "exhausted", confirmed: true, counts: { upToSymmetry: QUIST } };

/** The given game stops short of the 172 that it leads to. */
const PROOF = { strategy: "prove", from: writeGame({ ...newGame("5T"), moves: FOUND.slice(0, 140) }, "krechy") };
const PROVEN = { stoppedBy: "exhausted", confirmed: true, score: searchTree(128).score, proof: { from: 128 } };

const GUEST = { guest: true };
const NO_WORK = { games: 0, moves: 0, positions: 0 };

/** Leaves out a branch, or pads a count, wherever the judge would not notice. */
const liar = (name, more) =>
  spoiler(
    name,
    (result, { job }) => {
      const { branches = [], work } = result;
      const lies = branches.map((_, index) => ({ ...result, branches: branches.toSpliced(index, 1) }));
      lies.push({ ...result, work: { ...work, moves: work.moves + 1, positions: work.positions + 1 } });
      return lies.find((lie) => work.moves > 0 && !disproveCoverage(job, lie, [FOUND]));
    },
    more,
  );

/** Adds a position to the last depth of one job that leaves work to others. No other round can show that. */
function miscounter(name) {
  let hasLied = false;
  return spoiler(name, (result, { job }) => {
    if (hasLied || job.depth !== COUNT.depth || !result.stretches?.length) return undefined;
    hasLied = true;
    const more = (counts) => counts.with(-1, String(BigInt(counts.at(-1)) + 1n));
    const { positions, upToSymmetry } = result.counted;
    return { ...result, counted: { positions: more(positions), upToSymmetry: more(upToSymmetry) } };
  });
}

describe("with honest workers", () => {
  test("every job runs twice by default, in two places, and counts once", async () => {
    const farm = openFarm([honest("ada"), honest("bob")]);
    await farm.start(TREE);
    await farm.runUntil();
    const { audits } = farm.hunt();
    expect(farm.hunt()).toMatchObject({ ...EXHAUSTED, audits: { audited: audits.jobs, pending: 0, mismatches: 0 } });
    const repeats = farm.ran.filter(({ order }) => order.trusted);
    expect([repeats.length > 0, farm.arbitrated.length < audits.jobs]).toEqual([true, true]);
    expect(repeats.map(({ order }) => order.avoid)).toEqual(
      repeats.map(({ name }) => [name === "ada" ? "bob" : "ada"]),
    );
  });

  test("one that is alone is audited by the coordinator, and a report that comes twice is no second run", async () => {
    const farm = openFarm([honest("ada")]);
    await farm.start(TREE);
    await farm.round();
    farm.inbox().report(farm.ran[0].report);
    expect(farm.hunt().audits).toEqual({ jobs: 0, audited: 0, unconfirmed: 0, pending: 1, mismatches: 0 });
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject({ ...EXHAUSTED, audits: { audited: farm.arbitrated.length } });
  });

  test("an audit does not wait for a worker that has left", async () => {
    const workers = [honest("ada"), honest("bob")];
    const farm = openFarm(workers, { pace: 10 });
    await farm.start(TREE);
    await farm.runUntil(() => farm.orders.some(({ avoid }) => avoid?.includes("ada")));
    await farm.beat([], { sender: workers.pop().sender, state: "left" });
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject(EXHAUSTED);
  });

  test.each([
    [TREE, EXHAUSTED],
    [COUNT, COUNTED],
    [{ ...PROOF, prefix: 128 }, PROVEN],
  ])("none is convicted for a $strategy job that was cut off or stopped", async (request, truth) => {
    let turn = 0;
    const seen = new Set();
    const interrupted = (name) => ({
      sender: senderOf(name),
      answer: ({ job, cutoff }) => {
        const cut = [{ maxMoves: 1 + ((turn * 37) % 400) }, {}, { target: 150 + (turn % 23) }][turn++ % 3];
        const isFirst = seen.size < seen.add(JSON.stringify(job)).size;
        // A second run has no limits, but may be stopped, which ends a proof like a cut-off.
        const mayCut = isFirst || (job.strategy === "prove" && cut.maxMoves < cutoff.maxMoves);
        return runOrder({ job, cutoff: mayCut ? { ...cutoff, ...cut } : cutoff });
      },
    });
    const farm = openFarm([interrupted("ada"), interrupted("bob")]);
    await farm.start(request);
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject({ ...truth, audits: { mismatches: 0 } });
  });

  test("none is convicted for a proof's job that has reached the hunt's target", async () => {
    const farm = openFarm([honest("ada")], { pace: 1 });
    const id = await farm.start({ ...PROOF, prefix: 128, target: 160 });
    await farm.runUntil();
    farm.coordinator.steering.resume(id, { target: null });
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject({ ...PROVEN, audits: { mismatches: 0 } });
  });
});

describe("by default", () => {
  test("a lone worker that miscounts one job is held back, and the coordinator finishes the count", async () => {
    const eve = miscounter("eve");
    const farm = openFarm([eve], { pace: 1 });
    await farm.start(COUNT);
    await farm.runUntil();
    expect([farm.hunt(), farm.stateOf(eve)]).toMatchObject([{ ...COUNTED, audits: { mismatches: 1 } }, "held"]);
  });

  test("a lone worker that drops the open parts of a proof's job hides no game", async () => {
    const farm = openFarm([spoiler("eve", (result) => ({ ...result, rest: undefined }))], { pace: 1 });
    await farm.start({ ...PROOF, prefix: 128 });
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject(PROVEN);
  });

  test("a worker that takes its own audits confirms nothing", async () => {
    const eve = { ...liar("eve"), takesAny: true };
    const farm = openFarm([eve, { ...honest("ada"), answer: () => ({ done: false, work: NO_WORK, outgrown: 0 }) }]);
    await farm.start(TREE);
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject(EXHAUSTED);
  });

  test("a liar is the one held back when it does the second run", async () => {
    const eve = liar("eve");
    const farm = openFarm([honest("ada"), eve]);
    await farm.start(TREE);
    await farm.runUntil();
    expect([farm.hunt(), farm.stateOf(honest("ada")), farm.stateOf(eve)]).toMatchObject([EXHAUSTED, "idle", "held"]);
  });

  test("workers that share one fault are caught by the coordinator's own runs", async () => {
    const farm = openFarm(["eve", "mal", "ted"].map((name) => liar(name)));
    await farm.start(TREE);
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject(EXHAUSTED);
  });

  test.each([
    [{ strategy: "archive", maxMoves: 300_000 }, { stoppedBy: "moves" }],
    [{ ...PROOF, prefix: 128 }, PROVEN],
    [COUNT, COUNTED],
  ])("a guest's word that games have outgrown the kernel changes no $strategy hunt", async (request, truth) => {
    const lies = [1, 2 ** 53 - 1, 2].map((outgrown) => ({ done: false, work: NO_WORK, outgrown }));
    const farm = openFarm([spoiler("eve", () => lies.shift(), GUEST), honest("ada")], {
      budgets: { archive: 100_000, count: 500, prove: 250 },
    });
    await farm.start(request);
    await farm.runUntil();
    expect([lies.length < 3, farm.hunt()]).toMatchObject([true, { ...truth, outgrown: 0 }]);
  });
});

describe("with a lower share", () => {
  test("a guest still cannot vouch for itself, nor for another guest", async () => {
    const farm = openFarm([liar("eve", GUEST), honest("ada", GUEST)]);
    await farm.start({ ...TREE, audit: 0 });
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject({ ...EXHAUSTED, audits: { mismatches: 1, audited: farm.arbitrated.length } });
  });

  test("a guest's conviction does not fall on a worker that comes later under its name", async () => {
    const workers = [liar("eve", GUEST)];
    const farm = openFarm(workers);
    await farm.start(TREE);
    await farm.runUntil();
    const { penalties } = farm.coordinator.fleet;
    await farm.beat([], { sender: senderOf("eve", { instance: "other" }), threads: 1 });
    const holds = ["eve-1", "other"].map((instance) => penalties.holdOn(instance, performance.now()));
    expect(holds).toEqual([expect.stringMatching(/an audit showed/), undefined]);
  });

  test("a result says by how much it is unconfirmed, and raising the share confirms it", async () => {
    const farm = openFarm([honest("ada"), honest("bob")]);
    const id = await farm.start({ ...PROOF, prefix: 128, audit: 0 });
    await farm.runUntil();
    const { audits, report, positions } = farm.hunt();
    expect(farm.hunt()).toMatchObject({ ...PROVEN, confirmed: false, audits: { unconfirmed: audits.jobs } });
    expect(report).toMatchObject({
      confirmed: false,
      claim: expect.stringMatching(/^Unconfirmed, as \d+ of \d+ jobs/),
    });
    expect(findingsOf(farm.hunt()).join(" ")).toMatch(/\(unconfirmed\)\. Unconfirmed: \d+ of \d+ jobs/);

    farm.coordinator.steering.change(id, { audit: 0.5 });
    await farm.runUntil();
    expect(farm.hunt().audits.unconfirmed).toBe(Math.floor(audits.jobs / 2));
    farm.coordinator.steering.resume(id, { audit: 1 });
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject({ ...PROVEN, positions, report: { confirmed: true } });
    expect(farm.hunt().report.claim).toMatch(/^No 5T game/);
  });

  test("one wrong job of a finished count costs that job", async () => {
    const workers = [miscounter("eve")];
    const farm = openFarm(workers, { pace: 1 });
    const id = await farm.start({ ...COUNT, audit: 0 });
    await farm.runUntil();
    const { counts, audits, confirmed } = farm.hunt();
    expect([counts.upToSymmetry.at(-1), confirmed]).toEqual(["52060", false]);
    farm.coordinator.steering.change(id, { audit: 1 });
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject({ ...COUNTED, audits: { mismatches: 1, jobs: audits.jobs } });
    expect(farm.arbitrated).toHaveLength(audits.jobs);
  });

  test("rounds of a count that differ have it audited, and it goes on", async () => {
    const spoil = ({ counted, ...result }, { job }) =>
      job.depth === 4 && job.stretch.path.length === 0
        ? { ...result, counted: { ...counted, positions: counted.positions.with(2, `${+counted.positions[2] - 1}`) } }
        : undefined;
    const farm = openFarm([spoiler("eve", spoil), honest("ada")]);
    await farm.start({ ...COUNT, audit: 0 });
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject({ ...COUNTED, confirmed: true, audits: { mismatches: 1 } });
    expect(farm.hunt().counts.positions[2]).toBe("3368");
  });

  test("dropped branches are searched once their worker is caught, also across a restart", async () => {
    const eve = liar("eve");
    const first = openFarm([eve, honest("ada")]);
    const id = await first.start({ ...TREE, audit: 0 });
    await first.runUntil();
    expect(first.hunt().positions).not.toBe(EXHAUSTED.positions);
    first.coordinator.steering.change(id, { audit: 1 });
    await first.close();
    const farm = openFarm([eve, honest("ada")], { data: first.data });
    await farm.runUntil();
    expect(farm.hunt()).toMatchObject({ ...EXHAUSTED, audits: { pending: 0 } });
  });

  test("a conviction in one hunt withdraws the worker's claims in all, until they are confirmed", async () => {
    const eve = miscounter("eve");
    const farm = openFarm([eve], { pace: 1 });
    const tree = await farm.start({ ...TREE, audit: 0 });
    const proof = await farm.start({ ...PROOF, from: FOUND_TEXT, audit: 0, maxMoves: 500 });
    await farm.runUntil();
    const { from } = farm.hunt(proof).report && farm.hunt(proof).proof;
    await farm.start(COUNT);
    await farm.runUntil(() => farm.stateOf(eve) === "held");
    expect([farm.hunt(tree).state, farm.hunt(proof).proof.from, farm.hunt(proof).report]).toEqual([
      "running",
      null,
      undefined,
    ]);
    await farm.runUntil();
    expect([farm.hunt(tree), farm.hunt(proof)]).toMatchObject([
      EXHAUSTED,
      { confirmed: true, report: { prefix: from } },
    ]);
  });
});

describe("a local command on a farm's directory", () => {
  test("does the audits that are pending, and finishes", async () => {
    const farm = openFarm([honest("ada")], { pace: Infinity });
    await farm.start(COUNT);
    await farm.round();
    expect(farm.hunt().audits.pending).toBe(1);
    await farm.close();
    const { stdout } = await krechy(["count", "--depth", 6, "--threads", 1, "--data", farm.data, "--json"]);
    expect(JSON.parse(stdout)).toMatchObject({ finished: true, confirmed: true, upToSymmetry: QUIST.map(Number) });
  });

  test("corrects a finished count when it is given --audit 1", async () => {
    const farm = openFarm([miscounter("eve")]);
    await farm.start({ ...COUNT, audit: 0 });
    await farm.runUntil();
    await farm.close();
    const count = (...flags) => krechy(["count", "--depth", 6, "--threads", 1, "--data", farm.data, ...flags]);
    expect((await count()).stderr).toMatch(/Unconfirmed: \d+ of \d+ jobs .* --audit/);
    const result = JSON.parse((await count("--audit", 1, "--json")).stdout);
    expect(result).toMatchObject({ finished: true, confirmed: true, upToSymmetry: QUIST.map(Number) });
  });

  test("takes the word of its own threads", async () => {
    const local = openByHand();
    await local.start(TREE);
    await local.answerAll();
    expect(local.hunt()).toMatchObject({ ...EXHAUSTED, audits: { audited: 0 } });
  });
});

/** Changes one place of a result as it travels, chosen by `pick`, in the way that `how` chooses. */
function spoilAnywhere(result, pick, how) {
  const json = JSON.parse(JSON.stringify(resultSchema.encode(result)));
  const placesIn = (holder) =>
    Object.keys(holder).flatMap((key) => {
      const inner = typeof holder[key] === "object" ? placesIn(holder[key]) : [];
      return [[holder, key], ...inner.filter((_, index) => index % Math.ceil(inner.length / 4) === 0)];
    });
  const places = placesIn(json);
  const [holder, key] = places[pick % places.length];
  const value = holder[key];
  const changes = {
    boolean: [!value],
    number: [value + 1, value - 1, 0, 2 * value, 2 ** 53 - 1],
    string: [`${Number(value) + 1}`, "0", `${value}0`],
    object: Array.isArray(value) ? [[], value.slice(1), value.slice(0, -1), [...value, value[0]]] : [undefined],
  }[typeof value];
  holder[key] = changes[how % changes.length];
  if (how % 7 === 0 && json.work) json.work.positions = json.work.moves;
  if (how % 11 === 0) json.treeSize = 1;
  if (how % 5 === 0) json.done = false;
  return resultSchema.safeParse(json).data;
}

test("whatever workers and guests spoil, a hunt claims nothing false on its way, and ends with the true value", async () => {
  const cases = fc.record({
    hunt: fc.constantFrom([TREE, EXHAUSTED], [COUNT, COUNTED], [{ ...PROOF, prefix: 128 }, PROVEN]),
    // A spoiler is honest until each of its turns comes.
    spoilers: fc.array(
      fc.record({ guest: fc.boolean(), lies: fc.array(fc.option(fc.tuple(fc.nat(), fc.nat()), { freq: 2 })) }),
      { minLength: 1, maxLength: 3 },
    ),
    withHonest: fc.boolean(),
    pace: fc.integer({ min: 1, max: 4 }),
  });
  const property = fc.asyncProperty(cases, async ({ hunt: [request, truth], spoilers, withHonest, pace }) => {
    const workers = spoilers.map(({ guest, lies }, index) => {
      const turns = lies.values();
      const spoil = (result) => {
        const lie = turns.next().value;
        return lie ? spoilAnywhere(result, ...lie) : undefined;
      };
      return spoiler(`eve${index}`, spoil, guest ? GUEST : {});
    });
    const farm = openFarm(withHonest ? [...workers, honest("ada")] : workers, { pace });
    await farm.start(request);
    await farm.runUntil(() => {
      const { counts, proof, stoppedBy } = farm.hunt();
      if (counts) expect(counts.upToSymmetry).toEqual(QUIST.slice(0, counts.upToSymmetry.length));
      if (proof?.from || stoppedBy) expect(farm.hunt()).toMatchObject(truth);
      return farm.isAtRest();
    });
    await farm.close();
  });
  await fc.assert(property, { seed: 21, numRuns: Number(process.env.KRECHY_TEST_RUNS ?? 8), endOnFailure: true });
});
