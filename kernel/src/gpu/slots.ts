/** The kernel's memory on a device: a slot for each island. Every call to WebGPU that runs the kernel is here. */
import { KrechyError, messageOf } from "@krechy/shared";
import { FATIGUES_BYTES, GAMES_BYTES, JOB_BYTES, WALK_BYTES } from "./layout.ts";

/** 1.7 GB with all their buffers. */
const MOST_SLOTS = 6144;

/** The aim. A change of variant can double or treble one dispatch, which must still end within 100 ms. */
const DISPATCH_MS = 30;

/** Effort that the slowest adapter gets through in that time, and how quickly that estimate may grow. */
const LEAST_BUDGET = 64;
const MOST_GROWTH = 8;

/** How much more than the average one island may spend. Alone on the card it is also about that much quicker. */
const SHARE_FACTOR = 2;

const TURNS_AT = 3;
const TURN_WORDS = 7;

export interface Turn {
  readonly slot: number;
  /** The island plays on until it has played this many more moves, if the dispatch lasts. */
  readonly allowance: number;
}

/** The work is that of one turn. All is 0 for an island that has lost its turn. */
export type Answer = Readonly<Record<"moves" | "games" | "outgrown" | "bestLength" | "isSpent", number>>;

export function compile(device: GPUDevice, code: string): Promise<GPUComputePipeline> {
  return checked(device, () =>
    device.createComputePipelineAsync({ layout: "auto", compute: { module: device.createShaderModule({ code }) } }),
  );
}

export function mostSlots({ limits }: GPUDevice): number {
  const bytes = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
  return Math.min(MOST_SLOTS, Math.floor(bytes / FATIGUES_BYTES));
}

export class Slots {
  readonly count: number;
  private readonly device: GPUDevice;
  private readonly pipeline: GPUComputePipeline;
  private readonly buffers: Readonly<Record<"jobs" | "walks" | "fatigues" | "turns" | "mailbox", GPUBuffer>>;
  private readonly bindings: GPUBindGroup;
  private readonly uncleared: number[] = [];
  /** The effort that fills a dispatch, and the most that one island may take of it. */
  private pace = { budget: LEAST_BUDGET, share: LEAST_BUDGET };

  /** Throws if the device has too little memory. */
  static async open(device: GPUDevice, pipeline: GPUComputePipeline, count: number): Promise<Slots> {
    let slots: Slots | undefined;
    return checked(device, async () => (slots = new Slots(device, pipeline, count))).catch((error) => {
      slots?.close();
      throw error;
    });
  }

  private constructor(device: GPUDevice, pipeline: GPUComputePipeline, count: number) {
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const storage = (size: number): GPUBuffer => device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
    const bound = {
      jobs: storage(count * JOB_BYTES),
      walks: storage(count * WALK_BYTES),
      fatigues: storage(count * FATIGUES_BYTES),
      turns: storage(4 * (TURNS_AT + count * TURN_WORDS)),
    };
    const entries = Object.values(bound).map((buffer, binding) => ({ binding, resource: { buffer } }));
    this.count = count;
    this.device = device;
    this.pipeline = pipeline;
    this.bindings = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
    this.buffers = {
      ...bound,
      mailbox: device.createBuffer({ size: count * GAMES_BYTES, usage: MAP_READ | COPY_DST }),
    };
  }

  begin(slot: number, job: Uint32Array<ArrayBuffer>): void {
    this.device.queue.writeBuffer(this.buffers.jobs, slot * JOB_BYTES, job);
    this.uncleared.push(slot);
  }

  /** One dispatch, which is under way on return. It is short enough to leave the desktop usable. */
  async takeTurns(turns: readonly Turn[]): Promise<Answer[]> {
    const { buffers } = this;
    const words = new Uint32Array(TURNS_AT + turns.length * TURN_WORDS);
    words.set([this.pace.budget, this.pace.share]);
    for (const [index, { slot, allowance }] of turns.entries()) {
      words.set([slot, Math.min(allowance, 2 ** 31)], TURNS_AT + index * TURN_WORDS);
    }
    this.device.queue.writeBuffer(buffers.turns, 0, words);
    const began = performance.now();
    const mail = await this.fetch(words.byteLength, (encoder) => {
      for (const slot of this.uncleared.splice(0)) {
        encoder.clearBuffer(buffers.walks, slot * WALK_BYTES, WALK_BYTES);
        encoder.clearBuffer(buffers.fatigues, slot * FATIGUES_BYTES, FATIGUES_BYTES);
      }
      const pass = encoder.beginComputePass();
      pass.setPipeline(this.pipeline);
      pass.setBindGroup(0, this.bindings);
      pass.dispatchWorkgroups(turns.length);
      pass.end();
      encoder.copyBufferToBuffer(buffers.turns, 0, buffers.mailbox, 0, words.byteLength);
    });
    const milliseconds = performance.now() - began;
    const answers = turns.map((_, index): Answer => {
      const word = (offset: number): number => mail[TURNS_AT + index * TURN_WORDS + offset] as number;
      return { moves: word(2), games: word(3), outgrown: word(4), bestLength: word(5), isSpent: word(6) };
    });
    this.adjustPace(mail[2] as number, answers.filter(({ games }) => games > 0).length, milliseconds);
    return answers;
  }

  async readGames(slots: readonly number[]): Promise<Uint32Array[]> {
    if (slots.length === 0) return [];
    const { walks, mailbox } = this.buffers;
    const mail = await this.fetch(slots.length * GAMES_BYTES, (encoder) => {
      for (const [index, slot] of slots.entries()) {
        encoder.copyBufferToBuffer(walks, slot * WALK_BYTES, mailbox, index * GAMES_BYTES, GAMES_BYTES);
      }
    });
    return slots.map((_, index) => mail.subarray((index * GAMES_BYTES) / 4));
  }

  close(): void {
    for (const buffer of Object.values(this.buffers)) buffer.destroy();
  }

  /** A short dispatch says nothing of the pace if its islands ran out of work. */
  private adjustPace(spent: number, islands: number, milliseconds: number): void {
    if (spent < this.pace.budget && milliseconds < DISPATCH_MS) return;
    const inTime = Math.min((spent * DISPATCH_MS) / milliseconds, MOST_GROWTH * this.pace.budget, 2 ** 30);
    const budget = Math.floor(Math.max(LEAST_BUDGET, inTime));
    this.pace = { budget, share: Math.ceil((SHARE_FACTOR * budget) / Math.max(1, islands)) };
  }

  /** Runs commands, and returns what they have put in the mailbox. */
  private fetch(bytes: number, encode: (encoder: GPUCommandEncoder) => void): Promise<Uint32Array> {
    const { mailbox } = this.buffers;
    return checked(this.device, async () => {
      const encoder = this.device.createCommandEncoder();
      encode(encoder);
      this.device.queue.submit([encoder.finish()]);
      await mailbox.mapAsync(GPUMapMode.READ, 0, bytes).catch((error) => {
        throw new KrechyError(`the device was lost (${messageOf(error)})`);
      });
      const words = new Uint32Array(mailbox.getMappedRange(0, bytes).slice(0));
      mailbox.unmap();
      return words;
    });
  }
}

/** WebGPU throws for few faults: it skips the call, and keeps the error for those who ask. */
async function checked<Value>(device: GPUDevice, act: () => Promise<Value>): Promise<Value> {
  device.pushErrorScope("validation");
  device.pushErrorScope("out-of-memory");
  const acting = act();
  const [shortage, fault] = await Promise.all([
    device.popErrorScope(),
    device.popErrorScope(),
    Promise.allSettled([acting]),
  ]);
  if (shortage) throw new KrechyError("it has too little free memory");
  if (fault) throw new KrechyError(fault.message);
  return acting;
}
