import { availableParallelism, getPriority, setPriority } from "node:os";
import { configDefaults, defineConfig } from "vitest/config";
import { BRIEF_RUN_FLAGS } from "./test/support/engine.ts";

// Search threads run at nice 10. Beside tests at nice 0 they would get a tenth of a core, and those who wait for them starve.
setPriority(Math.max(getPriority(), 6));

export default defineConfig({
  test: {
    include: ["**/*.test.{ts,tsx}"],
    // These are slow, and have npm scripts of their own.
    exclude: [...configDefaults.exclude, "test/{soak,install,references,browsers}/**"],
    // Files share a process, with its loaded code, its browser and its warm commands. So a test undoes what it changes.
    isolate: false,
    setupFiles: ["test/support/set-up.ts"],
    execArgv: BRIEF_RUN_FLAGS,
    restoreMocks: true,
    // Most tests wait for real processes, so even two cores keep five files going.
    maxWorkers: Math.max(5, availableParallelism() - 1),
    // These limits only end a hang: no test is judged by time.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
