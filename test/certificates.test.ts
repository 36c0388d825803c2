/** What the checker accepts is held to backtracking, which visits every position. */
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { coldJob, loadKernel } from "@krechy/kernel/node";
import { CROSS_VARIANTS, newGame, readGame, replay, resultSchema, sameMove, writeGame } from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkCertificate, Rejection } from "../cli/src/checker/checker.mjs";
import { certificateHead } from "../shared/src/strategies/prove/certificate.ts";
import { splitRest } from "../shared/src/strategies/prove/part.ts";
import { classesOf, outlineOfRoots, rootsOf } from "../shared/src/strategies/prove/rounds.ts";
import { startApi } from "./support/api-server.ts";
import { honest, openFarm, spoiler } from "./support/audited-farm.ts";
import { FOUND_TEXT } from "./support/farm.ts";
import { openByHand } from "./support/hand-broker.ts";
import { krechy, scratchFolder } from "./support/krechy.ts";

const CHECKER = fileURLToPath(new URL("../cli/src/checker/checker.mjs", import.meta.url));
const CERTIFY = { strategy: "prove", settings: { certificate: 1 } };

const kernelsOf = () => Object.fromEntries(CROSS_VARIANTS.map((variant) => [variant, loadKernel(variant)]));
const [kernels, provers] = [kernelsOf(), kernelsOf()];

const jobAfter = ({ variant, start, moves }, strategy, budget) => ({
  ...coldJob(variant, strategy, 0, budget),
  start,
  prefix: moves,
});
const check = (pieces) => checkCertificate([Buffer.concat([...pieces])]);
const rejected = (error) => void expect(error).toBeInstanceOf(Rejection);

function optimumOf(game) {
  const { best, branches = [] } = kernels[game.variant].run(jobAfter(game, "backtrack", 1e7));
  expect(branches).toEqual([]);
  return best?.score ?? game.moves.length;
}

/** The longest ending of a short island's game whose tree has at most so many positions. */
function endingOf(variant, seed, positions) {
  const { moves } = kernels[variant].run(coldJob(variant, "archive", seed, 10_000)).best;
  const endings = moves.map((_, index) => ({ ...newGame(variant), moves: moves.slice(0, -1 - index) }));
  const isLarger = (game) => kernels[variant].run(jobAfter(game, "backtrack", positions)).branches?.length;
  return endings[endings.findIndex(isLarger) - 1];
}

const gameFrom = (variant, dots) => readGame(`start: ${dots}`, { variant }).game;

/** With four symmetries, and with all eight. */
const SYMMETRIC = [
  gameFrom("4T", "0 0 1 0 2 0 1 1 0 2 1 2 2 2"),
  gameFrom("4T", "1 0 2 0 3 0 0 1 0 2 0 3 4 1 4 2 4 3 1 4 2 4 3 4"),
];

/** The pieces of a certificate for the best that the prover finds, in jobs of this budget. */
function certify(game, budget, run = (job) => provers[job.variant].run(job)) {
  const classes = classesOf(game);
  const common = { ...jobAfter(game, "prove", budget), cacheMegabytes: 1, certify: true };
  const open = rootsOf(game, classes);
  const parts = [];
  let score = game.moves.length;
  for (const part of open) {
    const job = { ...common, ...part, beat: score };
    const { best, rest, certificate } = run(job);
    score = Math.max(score, best?.score ?? 0);
    parts.push(certificate);
    if (rest) open.push(...splitRest(job, rest, 3));
  }
  return { score, pieces: [certificateHead(game, score, outlineOfRoots(classes)), ...parts] };
}

/** Written from docs/certificates.md. */
function unpack(pieces) {
  const [head, ...parts] = pieces.map((piece) => {
    const bytes = gunzipSync(piece);
    const end = bytes.indexOf("\n");
    const steps = [];
    let scale = 1;
    for (const byte of bytes.subarray(end + 1)) {
      steps.push((scale > 1 ? steps.pop() : 0) + (byte & 127) * scale);
      scale = byte < 128 ? 1 : scale * 128;
    }
    return { ...JSON.parse(bytes.subarray(0, end)), steps };
  });
  return { head, parts };
}

function repack({ head, parts, cut = 0 }) {
  const encode = (step) => (step < 128 ? [step] : [(step & 127) | 128, ...encode(step >> 7)]);
  const records = [head, ...parts].flatMap(({ steps, ...json }) => {
    const bytes = Buffer.from(steps.flatMap(encode));
    return [Buffer.from(`${JSON.stringify({ ...json, bytes: bytes.length })}\n`), bytes];
  });
  const whole = Buffer.concat(records);
  return [gzipSync(whole.subarray(0, whole.length - cut))];
}

function gameOfClaim({ variant, start, moves }) {
  const { position } = replay({ variant, start: start.map(([x, y]) => ({ x, y })), moves: [] });
  for (const [x1, y1, x2, y2] of moves) {
    const line = { from: { x: x1, y: y1 }, to: { x: x2, y: y2 } };
    position.play(position.legalMoves().find((move) => sameMove(move, { ...line, dot: move.dot })));
  }
  return position.game;
}

describe("the checker", () => {
  const GAMES = [
    ...SYMMETRIC,
    ...CROSS_VARIANTS.flatMap((variant) => [1, 2].map((seed) => endingOf(variant, seed, 1000))),
  ];
  const SOUND = GAMES.flatMap((game) => [1e9, 40].map((budget) => ({ game, ...certify(game, budget) })));

  test("accepts the prover's certificates, whole and in pieces, and no bound below the optimum", async () => {
    for (const { game, pieces } of SOUND) {
      const [bound, fromCross] = [optimumOf(game), !SYMMETRIC.includes(game)];
      expect(await check(pieces)).toMatchObject({ variant: game.variant, prefix: game.moves.length, bound, fromCross });
      const { head, parts } = unpack(pieces);
      await expect(check(repack({ head: { ...head, bound: bound - 1 }, parts }))).rejects.toThrow(/above its bound/);
    }
    expect(SOUND.filter(({ pieces }) => pieces.length > 5).length).toBeGreaterThan(4);
  });

  const at = (list, pick) => list[pick % list.length];
  const changeStep = (isFit, change) => (certificate, pick) => {
    const places = certificate.parts.flatMap(({ steps }) =>
      steps.flatMap((step, index) => (isFit(step) ? [{ steps, index }] : [])),
    );
    const { steps, index } = at(places, pick) ?? { steps: [], index: 0 };
    steps.splice(index, 1, ...change(steps[index], pick));
  };
  const DAMAGES = {
    "a branch dropped": changeStep(
      (step) => step !== 1,
      () => [],
    ),
    "a lemma for a split": changeStep(
      (step) => step === 1,
      (_, pick) => [3 + (pick % 30)],
    ),
    "another lemma": changeStep(
      (step) => step > 2,
      (step, pick) => [step + 3 * (1 + (pick % 5))],
    ),
    "a branch called covered": changeStep(
      (step) => step > 2,
      () => [2],
    ),
    "a branch left open": changeStep(
      (step) => step > 1,
      () => [0],
    ),
    "a part dropped": ({ parts }, pick) => parts.splice(pick % parts.length, 1),
    "a bound lowered": ({ head }) => head.bound--,
    "a dot added": ({ head }, pick) => head.start.push([(pick % 7) - 1, ((pick >> 3) % 7) - 1]),
    "a dot removed": ({ head }, pick) => head.start.splice(pick % head.start.length, 1),
    "another prefix": ({ head }, pick) => head.moves.splice(-1 - (pick % 3)),
    "another prefix throughout": ({ head, parts }, pick) => {
      const index = head.moves.length - 1 - (pick % 3);
      for (const { moves } of [head, ...parts]) moves.splice(index, 1);
    },
    "other rules": ({ head }) =>
      Object.assign(head, { variant: head.variant.replace(/T|D/, (rule) => (rule === "T" ? "D" : "T")) }),
    "a false symmetry": ({ head }) => head.outline[0]?.images.push(...(head.outline.splice(1, 1)[0]?.images ?? [])),
    "a line left out": ({ parts }, pick) =>
      Object.assign(at(at(parts, pick).route, pick >> 4) ?? {}, { played: false }),
    "the file cut short": (certificate, pick) => Object.assign(certificate, { cut: 1 + (pick % 300) }),
  };

  test("lets no false claim pass in 400 damaged certificates", async () => {
    const caught = new Set();
    const damages = fc.constantFrom(...Object.keys(DAMAGES));
    const property = fc.asyncProperty(
      fc.constantFrom(...SOUND),
      damages,
      fc.nat(),
      async ({ pieces }, damage, pick) => {
        const certificate = unpack(pieces);
        DAMAGES[damage](certificate, pick);
        const claim = await check(repack(certificate)).catch(rejected);
        if (!claim) caught.add(damage);
        else expect(optimumOf(gameOfClaim(claim))).toBeLessThanOrEqual(claim.bound);
      },
    );
    await fc.assert(property, { seed: 20270101, numRuns: 400 });
    expect([...caught].sort()).toEqual(Object.keys(DAMAGES).sort());
  });

  test("refuses a symmetry that one more dot has broken", async () => {
    const { head, parts } = unpack(SOUND[0].pieces);
    const lopsided = { head: { ...head, start: [...head.start, [20, 9]] }, parts };
    await expect(check(repack(lopsided))).rejects.toThrow(/a symmetry that the position does not have/);
  });

  test("catches a prover that has lost track of its facts, whenever that costs it the optimum", async () => {
    const withFault = (job) => {
      const search = provers[job.variant].start(job);
      const { memory, BROKEN } = search.wasm;
      while (!search.isOver()) {
        new Uint8Array(memory.buffer, BROKEN.value, 64).fill(0);
        search.run(search.moves + 1, 1000);
      }
      return search.finish();
    };
    let misled = 0;
    for (let seed = 0; seed < 30; seed++) {
      const game = endingOf("4D", seed, 3000);
      const { score, pieces } = certify(game, 1e9, withFault);
      if (score === optimumOf(game)) continue;
      await expect(check(pieces)).rejects.toThrow(/it cites a lemma/);
      misled++;
    }
    expect(misled).toBeGreaterThan(2);
  });

  test.each(readdirSync(new URL("../records/certificates", import.meta.url)))("accepts our %s", async (name) => {
    const [, variant, bound, prefix] = /^(\w+)-(\d+).*-from-(\d+)\./.exec(name);
    const claim = await check([readFileSync(new URL(`../records/certificates/${name}`, import.meta.url))]);
    expect(claim).toMatchObject({ variant, bound: Number(bound), prefix: Number(prefix), fromCross: true });
  });
});

describe("a hunt's certificate", () => {
  const claimOf = ({ coordinator }) => check(coordinator.views.certificate(1));

  test.each([0, undefined])("follows the symmetries of a start, with the prefix %s", async (prefix) => {
    const [game] = SYMMETRIC;
    const { moves } = kernels["4T"].run(jobAfter(game, "random", 1)).best;
    const farm = openByHand({ budgets: { prove: 300 }, threads: 3 });
    await farm.start({ ...CERTIFY, variant: "4T", from: writeGame({ ...game, moves }, "krechy"), prefix });
    await farm.answerAll();
    expect(await claimOf(farm)).toMatchObject({ prefix: 0, bound: optimumOf(game) });
  });

  test("says what a backward proof has settled at every moment", async () => {
    const farm = openByHand({ budgets: { prove: 60 }, threads: 3 });
    await farm.start({ ...CERTIFY, from: FOUND_TEXT });
    expect(farm.coordinator.views.certificate(1)).toBeUndefined();
    for (let from = 172; from > 142; ) {
      await farm.answer(farm.orders.pop());
      if (farm.hunt().proof.from === from) continue;
      from = farm.hunt().proof.from;
      expect(await claimOf(farm)).toMatchObject({ prefix: from, bound: 172 });
    }
  });

  test("is whole again when an audit has found a spoilt part that had counted", async () => {
    const liar = spoiler("liar", (result) => ({ ...result, certificate: result.certificate.slice(0, -9) }));
    const workers = [liar];
    const farm = openFarm(workers);
    await farm.start({ ...CERTIFY, from: FOUND_TEXT, prefix: 130, audit: 0 });
    await farm.runUntil();
    await expect(claimOf(farm)).rejects.toThrow(Rejection);
    workers.push(honest("honest"));
    farm.coordinator.steering.change(1, { audit: 1 });
    await farm.runUntil();
    expect([farm.hunt().confirmed, await claimOf(farm)]).toMatchObject([true, { prefix: 130, bound: 172 }]);
  });

  test("comes in parts that fit a message, and that a second run repeats", () => {
    const job = { ...coldJob("4D", "prove", 0, 1e9), cacheMegabytes: 8, certify: true };
    const result = provers["4D"].run(job, { maxBytes: 70_000 });
    expect(result.certificate.length).toSatisfy((bytes) => bytes > 35_000 && bytes < 140_000);
    const again = provers["4D"].run(job, { maxMoves: result.work.moves });
    expect(resultSchema.encode(again)).toEqual(resultSchema.encode(result));
  });

  test("is downloaded from a farm, and goes with its hunt", async () => {
    const { url, call, post, coordinator } = await startApi();
    const file = join(scratchFolder(), "farm.gz");
    await post("/api/hunts", { ...CERTIFY, from: FOUND_TEXT, prefix: 140 });
    await post("/api/hunts", { strategy: "prove", from: FOUND_TEXT, prefix: 170 });
    await expect.poll(async () => (await call("/api/hunts/1")).json.stoppedBy).toBe("exhausted");
    expect(await krechy(["farm", "certificate", 1, "--out", file, "--url", url])).toMatchObject({ code: 0 });
    expect(await krechy(["farm", "certificate", 2, "--out", file, "--url", url])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("hunt 2 has no certificate"),
    });
    expect(await check([readFileSync(file)])).toMatchObject({ prefix: 140, bound: 172 });
    await post("/api/hunts/1/delete");
    expect(coordinator.store.db.all("SELECT 1 FROM certificate_parts")).toEqual([]);
  });
});

test("prove chooses its order and goes on with its certificate, which check and the lone checker accept", async () => {
  const folder = scratchFolder();
  const [file, alone] = ["proof.gz", "alone.mjs"].map((name) => join(folder, name));
  // A game whose own order is a poor one to free.
  const given = fileURLToPath(new URL("../records/krechy-5T-178-family1.txt", import.meta.url));
  const words = ["prove", given, "--data", scratchFolder(), "--threads", 2, "--certificate", file, "--json"];
  const prove = async (moves) => JSON.parse((await krechy([...words, "--max-moves", moves])).stdout);
  const [first, { hunt, prefix, proof, report }] = [await prove(5000), await prove(400_000)];
  expect([hunt, prefix < first.prefix, proof.reordered, readdirSync(folder)]).toEqual([1, true, true, ["proof.gz"]]);

  const claim = JSON.parse((await krechy(["check", file, "--json"])).stdout);
  expect(claim).toMatchObject({ valid: true, variant: "5T", prefix, bound: 178 });
  const { game } = readGame(JSON.parse(readFileSync(report, "utf8")).transcript);
  expect(gameOfClaim(claim).moves).toEqual(game.moves.slice(0, prefix));
  expect(game.moves.slice(0, prefix)).not.toEqual(readGame(readFileSync(given, "utf8")).game.moves.slice(0, prefix));

  copyFileSync(CHECKER, alone);
  expect(readFileSync(alone, "utf8").split("\n").length).toBeLessThan(500);
  const said = `No 5T game from the cross has more than 178 moves if it begins with these ${prefix} lines`;
  expect(await krechy([file], { bin: alone })).toMatchObject({ code: 0, stdout: expect.stringContaining(said) });
  writeFileSync(file, readFileSync(file).subarray(0, 500));
  const { code, stdout } = await krechy(["check", file, "--json"]);
  expect([code, JSON.parse(stdout)]).toEqual([1, { valid: false, error: expect.stringContaining("cut short") }]);
});
