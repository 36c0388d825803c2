// Takes the place of `dist/bin/card.js`: a card with room for one batch, which a thread runs with little patience.
// `STAND_IN` may name a fault: "unsound" fails the self-test, and "crash" comes with the first game.
import { Worker } from "node:worker_threads";

const fault = process.env.STAND_IN;
const stopFlag = new Int32Array(new SharedArrayBuffer(4));
const thread = new Worker(new URL("thread.js", import.meta.url));

thread.on("message", (message) =>
  process.send({ thread: 0, ...message }, () => {
    if (fault && message.best) process.kill(process.pid, "SIGKILL");
  }),
);
process.on("message", ({ task }) => {
  Atomics.store(stopFlag, 0, task ? 0 : 1);
  if (task)
    thread.postMessage({
      ...task,
      stopFlag,
      job: { walk: { temperature: 1, fatigue: 0.02, patience: 1000 }, ...task.job },
    });
});
process.on("disconnect", () => process.exit());

const facts = { name: "Stand-in", program: "no subgroups", batches: 1, threadsWorth: 2 };
process.send(fault === "unsound" ? { kind: "fault", reason: "it failed its self-test" } : { kind: "open", facts });
