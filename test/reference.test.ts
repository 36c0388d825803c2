/** `docs/reference.md` is made here, from the code. `npm run docs` writes it anew. */
import { formatSettings, KERNEL_SIGNATURE, STRATEGY_TABLE } from "@krechy/shared";
import { ThreadPool } from "@krechy/worker";
import { expect, test } from "vitest";
import { createMetrics } from "../coordinator/src/metrics/index.ts";
import { measurePools } from "../worker/src/farm/metrics.ts";
import { startApi } from "./support/api-server.ts";

function listRoutes({ paths }) {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { summary, parameters = [] }]) => {
      const query = parameters.filter((each) => each.in === "query").map(({ name }) => `${name}=`);
      return `- \`${method.toUpperCase()} ${path}${query.length > 0 ? `?${query.join("&")}` : ""}\`: ${summary}.`;
    }),
  );
}

function listMetrics(registry) {
  const own = registry.getMetricsAsArray().filter(({ name }) => name.startsWith("krechy_"));
  return own.map(({ name, help, labelNames = [] }) => {
    return `- \`${name}${labelNames.length > 0 ? `{${labelNames}}` : ""}\`: ${help}`;
  });
}

function listSettings() {
  return Object.entries(STRATEGY_TABLE).flatMap(([strategy, { settings }]) =>
    Object.entries(settings).map(
      ([name, { usual, words }]) => `- \`${formatSettings({ [name]: usual })}\` (${strategy}): ${words.en.meaning}.`,
    ),
  );
}

test("the reference lists what the code has", async () => {
  const { call, coordinator } = await startApi();
  const pool = new ThreadPool({ name: "any", threads: 0, signature: KERNEL_SIGNATURE });
  const sections = {
    Settings: listSettings(),
    Routes: listRoutes((await call("/api/openapi.json")).json),
    Metrics: listMetrics(createMetrics(coordinator).registry),
    "A worker's own metrics": listMetrics(measurePools(pool, () => true).registry),
  };
  const body = Object.entries(sections).map(([title, lines]) => `## ${title}\n\n${lines.join("\n")}\n`);
  const page = ["# Reference\n", "Made from the code by `npm run docs`.\n", ...body].join("\n");
  await expect(page).toMatchFileSnapshot("../docs/reference.md");
});
