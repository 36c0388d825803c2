/** Finds the graphics card, and trusts it only as far as its self-test goes. */
import {
  BATCH_ISLANDS,
  gameOfClaim,
  type Job,
  KrechyError,
  MAX_WORKER_NAME_LENGTH,
  messageOf,
  type Result,
  SEARCHES,
  type SearchName,
} from "@krechy/shared";
import { coldJobOf } from "../kernel.ts";
import { archive } from "../strategies/archive.ts";
import { Card } from "./card.ts";
import { type Island, packIsland } from "./layout.ts";
import { codeOf, type Program, programsFor, type Sources } from "./programs.ts";
import { compile, mostSlots, Slots } from "./slots.ts";

/** The budget of a cold job in the self-test. One other has twenty times as much. */
const SAMPLE_MOVES = { hardware: 100_000, software: 40 };

/** A speed is measured over a few dispatches, once as many have passed as it takes to find their pace. */
const DISPATCHES = { pacing: 9, timed: 4 };
const THREAD_MOVES = 10e6;

/** Twice the islands must be this much quicker to be worth their memory. */
const LEAST_GAIN = 1.2;

export interface CardOptions {
  readonly gpu: GPU;
  readonly sources: Sources;
  /** Runs a job on a thread. */
  readonly twin: (job: Job) => Promise<Result>;
  /** Accepts an adapter that is software, or slower than a thread. */
  readonly acceptsAny: boolean;
}

export interface CardFacts {
  readonly name: string;
  readonly program: Program;
  /** How many it runs at once. */
  readonly batches: number;
  /** Its speed in the self-test, as a multiple of one thread's. */
  readonly threadsWorth: number;
}

/** Gives nothing where there is no adapter to accept. Throws, with the reason, if there is one that cannot be used. */
export async function openCard(options: CardOptions): Promise<{ card: Card; facts: CardFacts } | undefined> {
  const { gpu, sources, twin, acceptsAny } = options;
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter || (adapter.info.isFallbackAdapter && !acceptsAny)) return undefined;
  const { vendor, architecture, device: model, isFallbackAdapter } = adapter.info;
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has("subgroups") ? ["subgroups"] : [],
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  // A browser gives the model as a number, if at all.
  const name =
    (/^(0x|$)/.test(model) ? `${vendor} ${architecture}`.trim() : model)
      .slice(0, MAX_WORKER_NAME_LENGTH / 2)
      .replace(/[ -]+$/, "") || "GPU";
  try {
    const samples = await samplesOf(twin, SAMPLE_MOVES[isFallbackAdapter ? "software" : "hardware"]);
    const { program, pipeline } = await firstSound(device, sources, samples);
    const { job, speed: threadSpeed } = await timeThread(twin);
    const { slots, speed } = await fitSlots(device, pipeline, job, !isFallbackAdapter);
    if (speed <= threadSpeed && !acceptsAny) throw new KrechyError("it is no quicker than one thread");
    const facts = { name, program, batches: slots.count / BATCH_ISLANDS, threadsWorth: speed / threadSpeed };
    return { card: new Card(slots, () => device.destroy()), facts };
  } catch (error) {
    device.destroy();
    throw new KrechyError(`${name}: ${messageOf(error)}`);
  }
}

interface Sample {
  readonly job: Island;
  readonly result: Result;
}

function coldIsland({ variant }: Pick<SearchName, "variant">, budget: number): Island {
  return coldJobOf({ strategy: "archive", variant, gpu: true }, 1, budget) as Island;
}

/** The kinds of job that make up the searches' signatures. */
async function samplesOf(twin: CardOptions["twin"], budget: number): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const search of SEARCHES.filter(({ gpu }) => gpu)) {
    const cold = coldIsland(search, budget);
    const result = await twin(cold);
    samples.push({ job: cold, result });
    const found = gameOfClaim(cold, result.best ?? { moves: [] });
    for (const job of archive.sampleJobs(cold, found, result)) samples.push({ job, result: await twin(job) });
  }
  return samples;
}

/** A driver that gets one program wrong may get a plainer one right. */
async function firstSound(
  device: GPUDevice,
  sources: Sources,
  samples: readonly Sample[],
): Promise<{ program: Program; pipeline: GPUComputePipeline }> {
  let fault: unknown;
  for (const program of programsFor(device)) {
    try {
      const pipeline = await compile(device, codeOf(program, sources));
      const card = new Card(await Slots.open(device, pipeline, samples.length));
      const { results, ended } = card.run(samples.map(({ job }) => job));
      fault = await ended;
      await card.close();
      if (!fault && samples.every(({ result }, index) => textOf(result) === textOf(results[index] as Result))) {
        return { program, pipeline };
      }
      fault ??= "its games differ from a thread's";
    } catch (error) {
      fault = error;
    }
  }
  throw new KrechyError(`it failed its self-test: ${messageOf(fault)}`);
}

function textOf({ done, work, outgrown, best, peer }: Result): string {
  const games = [best, peer].map((claim) => [claim?.start, claim?.moves]);
  return JSON.stringify([done, work.games, work.moves, outgrown, games]);
}

/** Speeds are in mutations a millisecond, on a game as long as those on which islands spend their time. */
async function timeThread(twin: CardOptions["twin"]): Promise<{ job: Island; speed: number }> {
  const cold = coldIsland({ variant: "5T" }, THREAD_MOVES);
  const job = { ...cold, warm: (await twin(cold)).best?.moves };
  const began = performance.now();
  const { work } = await twin(job);
  return { job, speed: work.games / (performance.now() - began) };
}

/**
 * Doubles the islands until the card is full. It then has room for about twice as many as it needs, which is right:
 * half of a batch's islands, on average, have ended and wait for the last.
 */
async function fitSlots(
  device: GPUDevice,
  pipeline: GPUComputePipeline,
  job: Island,
  mayGrow: boolean,
): Promise<{ slots: Slots; speed: number }> {
  const most = BATCH_ISLANDS * Math.floor(mostSlots(device) / BATCH_ISLANDS);
  const open = (count: number): Promise<Slots> => Slots.open(device, pipeline, count);
  let slots = await open(mayGrow ? Math.min(most, 4 * BATCH_ISLANDS) : BATCH_ISLANDS);
  let speed = await timeSlots(slots, job);
  for (let before = 0; mayGrow && speed > LEAST_GAIN * before && slots.count < most; ) {
    const { count } = slots;
    slots.close();
    // A card that has no memory for more keeps what it had.
    slots = await open(Math.min(most, 2 * count)).catch(() => open(count));
    before = speed;
    if (slots.count > count) speed = await timeSlots(slots, job);
  }
  return { slots, speed };
}

async function timeSlots(slots: Slots, job: Island): Promise<number> {
  const turns = Array.from({ length: slots.count }, (_, slot) => ({ slot, allowance: Infinity }));
  const words = packIsland(job);
  for (const { slot } of turns) slots.begin(slot, words);
  const measure = async (dispatches: number): Promise<number> => {
    const began = performance.now();
    let mutations = 0;
    for (let done = 0; done < dispatches; done++) {
      for (const { games } of await slots.takeTurns(turns)) mutations += games;
    }
    return mutations / (performance.now() - began);
  };
  await measure(DISPATCHES.pacing);
  return measure(DISPATCHES.timed);
}
