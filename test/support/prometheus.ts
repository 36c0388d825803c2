/** A real Prometheus that runs the project's own configuration, and its `promtool`. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { parse, stringify } from "yaml";
import { scratchFolder } from "./krechy.ts";
import { needProgram } from "./missing.ts";
import { freePort, spawnServer } from "./servers.ts";

export const PROMETHEUS_FOLDER = fileURLToPath(new URL("../../dashboards/prometheus", import.meta.url));

/** Runs in the folder of the configuration: `{ code, output }`. */
export async function promtool(args, input = "") {
  const { path, env } = await needProgram("promtool");
  const { status, stdout, stderr } = spawnSync(path, args, { env, input, cwd: PROMETHEUS_FOLDER, encoding: "utf8" });
  return { code: status, output: stdout + stderr };
}

/** Scrapes the coordinator at this URL, and evaluates the rules, every second. It is killed when the test ends. */
export async function startPrometheus(
  coordinatorUrl,
  settings = readFileSync(join(PROMETHEUS_FOLDER, "prometheus.yml"), "utf8"),
) {
  const folder = scratchFolder();
  const config = parse(settings);
  config.global = { scrape_interval: "1s", evaluation_interval: "1s" };
  config.rule_files = config.rule_files.map((file) => join(PROMETHEUS_FOLDER, file));
  config.scrape_configs[0].static_configs = [{ targets: [new URL(coordinatorUrl).host] }];
  const file = join(folder, "prometheus.yml");
  writeFileSync(file, stringify(config));

  const address = `127.0.0.1:${await freePort()}`;
  const args = [`--config.file=${file}`, `--storage.tsdb.path=${folder}`, `--web.listen-address=${address}`];
  const program = await needProgram("prometheus");
  onTestFinished(await spawnServer(program, args, "Server is ready to receive web requests"));

  const api = async (path, parameters = {}) => {
    const answer = await (await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(parameters)}`)).json();
    if (answer.status !== "success") throw new Error(`${answer.error} in ${JSON.stringify(parameters)}`);
    return answer.data;
  };
  /** The series as of now: `{ labels, value }` each. */
  const query = async (expr) =>
    (await api("query", { query: expr })).result.map(({ metric, value }) => ({
      labels: metric,
      value: Number(value[1]),
    }));
  return { api, query };
}
