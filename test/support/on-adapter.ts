/** A process that runs batches on the software adapter for `gpu-kernel.test.ts`. It answers each message with one. */
import { create, globals } from "webgpu";
import { Card } from "../../kernel/src/gpu/card.ts";
import { packIsland } from "../../kernel/src/gpu/layout.ts";
import { codeOf } from "../../kernel/src/gpu/programs.ts";
import { compile, Slots } from "../../kernel/src/gpu/slots.ts";
import { loadShaders } from "../../kernel/src/node.ts";

/** The adapter's subgroups have 4 lanes. These stand in for one of 32, or for the first 32 lanes of a larger one. */
const WHOLE_SUBGROUP = `
  var<workgroup> united: atomic<u32>;
  var<workgroup> shuffled: array<u32, 32>;
  fn subgroupOr(bits: u32) -> u32 {
    atomicOr(&united, bits);
    workgroupBarrier();
    var all = 0u;
    if (lane == 0) { all = atomicExchange(&united, 0); }
    return agree(all);
  }
  fn subgroupBallot(vote: bool) -> vec4u { return vec4u(subgroupOr(u32(vote) << lane), 0, 0, 0); }
  fn subgroupMin(value: u32) -> u32 {
    atomicMax(&united, ~value);
    return ~subgroupOr(0);
  }
  fn subgroupShuffle(value: u32, source: u32) -> u32 {
    shuffled[lane] = value;
    workgroupBarrier();
    let got = shuffled[source];
    workgroupBarrier();
    return got;
  }`;

const gpu = create([]);
Object.assign(globalThis, globals, { gpu, setImmediate: (poll) => setTimeout(poll, 1) });
const device = await (await gpu.requestAdapter()).requestDevice({ requiredFeatures: ["subgroups"] });
const sources = loadShaders();
const pipelines = {};

const FAULTS = {
  lost: () => device.destroy(),
  /** Each game's second move becomes its first. */
  wrong(slots) {
    const readGames = slots.readGames.bind(slots);
    slots.readGames = async (wanted) => (await readGames(wanted)).map((words) => words.copyWithin(34, 33, 34));
  },
};

const ACTS = {
  /** What a browser says of the program as it is shipped. */
  async check({ program }) {
    const { messages } = await device.createShaderModule({ code: codeOf(program, sources) }).getCompilationInfo();
    return messages.map(({ message }) => message);
  },

  /** One dispatch with a vast budget, of which each island may have little. */
  async share({ program, islands, share }) {
    const slots = await Slots.open(device, pipelines[program], islands.length);
    const turns = islands.map((_, slot) => ({ slot, allowance: Infinity }));
    for (const { slot } of turns) slots.begin(slot, packIsland(islands[slot]));
    return Object.assign(slots, { pace: { budget: 2 ** 30, share } }).takeTurns(turns);
  },

  /** The fault strikes once the first batch has a game. */
  async run({ program, batches, fault = "", size = 32 }) {
    const emulation = program === "one subgroup an island" ? WHOLE_SUBGROUP : "";
    pipelines[program] ??= await compile(device, codeOf(program, sources) + emulation);
    const slots = await Slots.open(device, pipelines[program], size);
    const card = new Card(slots);
    let strike = FAULTS[fault];
    const runs = batches.map(({ islands, cutoff }) =>
      card.run(islands, cutoff, () => {
        if (!strike || !runs[0].results[0].best) return;
        strike(slots);
        strike = undefined;
      }),
    );
    const faults = await Promise.all(runs.map(({ ended }) => ended));
    await card.close();
    return { results: runs.map(({ results }) => results), fault: faults[0]?.message };
  },
};

process.on("message", async ({ act, ...request }) =>
  process.send(await ACTS[act](request).catch(({ message }) => ({ fault: message }))),
);
process.on("disconnect", () => process.exit());
process.send("ready");
