import { defineConfig } from "vitest/config";
import quick from "../../vitest.config.ts";

export default defineConfig({
  test: {
    ...quick.test,
    include: ["test/{install,references}/*.test.ts"],
    exclude: [],
    isolate: true,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
