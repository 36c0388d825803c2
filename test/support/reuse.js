// For a process that runs one test or command after another, where a user's would run one and end.
import { syncBuiltinESMExports } from "node:module";
import perfHooks from "node:perf_hooks";
import threads from "node:worker_threads";

const { Worker } = threads;
const MOST_IDLE = 3;

/** The threads that were ended with no task in hand, by script. Starting one costs more than most tests do. */
const idle = new Map(
  ["thread.js", "side-tasks.js"].map((name) => [new URL(`../../dist/bin/${name}`, import.meta.url).href, []]),
);

function reusable(worker, spares) {
  let inHand = 0;
  let isEnded = false;
  const count = ({ kind }) => kind === "progress" || inHand--;
  worker.removeAllListeners("message").removeAllListeners("error").on("message", count).ref();
  worker.postMessage = (task) => {
    inHand++;
    Worker.prototype.postMessage.call(worker, task);
  };
  worker.terminate = async () => {
    if (isEnded) return;
    isEnded = true;
    if (inHand > 0 || worker.threadId < 0 || spares.length >= MOST_IDLE) return Worker.prototype.terminate.call(worker);
    worker.removeAllListeners("message").unref();
    spares.push(worker);
  };
  return worker;
}

threads.Worker = new Proxy(Worker, {
  construct(_, [script, options]) {
    const spares = idle.get(script.href);
    return spares ? reusable(spares.pop() ?? new Worker(script, options), spares) : new Worker(script, options);
  },
});

/** prom-client watches the event loop and the garbage collector for ever, anew for each registry. */
const stops = [];
const { monitorEventLoopDelay, PerformanceObserver } = perfHooks;

perfHooks.monitorEventLoopDelay = (options) => {
  const monitor = monitorEventLoopDelay(options);
  stops.push(() => monitor.disable());
  return monitor;
};

perfHooks.PerformanceObserver = class extends PerformanceObserver {
  observe(options) {
    super.observe(options);
    stops.push(() => this.disconnect());
  }
};

export function stopMonitors() {
  for (const stop of stops.splice(0)) stop();
}

syncBuiltinESMExports();
