import { readFileSync } from "node:fs";
import { bestKnownScore, CARD_SEARCH_IDS, HEARTBEATS_KEY, VARIANTS, WORLD_RECORDS } from "@krechy/shared";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { buildDashboard } from "../dashboards/src/dashboard.ts";
import { FOUND_TEXT, startCoordinator, startWorker } from "./support/farm.ts";
import { scratchFolder } from "./support/krechy.ts";
import { promtool, startPrometheus } from "./support/prometheus.ts";
import { startRedis } from "./support/redis.ts";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

const dashboard = JSON.parse(read("dashboards/grafana/dashboards/krechy.json"));
const panels = dashboard.panels.filter(({ type }) => type !== "row");
const rules = parse(read("dashboards/prometheus/alerts.yml")).groups.flatMap((group) => group.rules);
const alertNames = rules.flatMap(({ alert }) => alert ?? []).sort();

describe("the dashboard", () => {
  test("is what its builder makes (npm run build -w dashboards)", () => {
    expect(dashboard).toEqual(JSON.parse(JSON.stringify(buildDashboard())));
  });

  test("fills its grid with no gap and no overlap", () => {
    const cells = dashboard.panels.flatMap(({ gridPos: { x, y, w, h } }) =>
      Array.from({ length: w * h }, (_, index) => (y + Math.floor(index / w)) * 100 + x + (index % w)),
    );
    const grid = Array.from(cells, (_, index) => Math.floor(index / 24) * 100 + (index % 24));
    expect(cells.sort((a, b) => a - b)).toEqual(grid);
    expect(cells.length % 24).toBe(0);
  });

  test("opens with the best find against 170 and 178", () => {
    const [{ gridPos, fieldConfig, targets }] = panels;
    expect(gridPos).toMatchObject({ x: 0, y: 0 });
    expect(fieldConfig.defaults.thresholds.steps.map(({ value }) => value)).toEqual([null, 170, 178]);
    expect(targets[0].expr).toContain('origin="found"');
  });

  test("gives each panel and query its own id, and each graph a unit and a legend", () => {
    expect(new Set(dashboard.panels.map(({ id }) => id ?? 1)).size).toBe(dashboard.panels.length);
    for (const { title, type, targets, options, fieldConfig } of panels) {
      expect(targets.map(({ refId }) => refId).join(""), title).toBe("ABCDEFGHIJ".slice(0, targets.length));
      if (type !== "timeseries") continue;
      expect(fieldConfig.defaults.unit, title).toBeTruthy();
      expect(options.legend.showLegend && targets.every(({ legendFormat }) => legendFormat), title).toBe(true);
    }
  });

  test("asks the provisioned data source, which knows the scrape interval", () => {
    const [{ type, uid, jsonData }] = parse(read("dashboards/grafana/provisioning/datasources/krechy.yml")).datasources;
    for (const { datasource } of [...panels, ...panels.flatMap(({ targets }) => targets)]) {
      expect(datasource).toEqual({ type, uid });
    }
    expect(jsonData.timeInterval).toBe(parse(read("dashboards/prometheus/prometheus.yml")).global.scrape_interval);
  });
});

describe("promtool", () => {
  test.each([
    ["check", "config", "prometheus.yml"],
    ["test", "rules", "alerts.test.yml"],
  ])("%s %s %s", async (...args) => {
    const { code, output } = await promtool(args);
    expect(code, output).toBe(0);
  });

  test("sees every alert both firing and silent", () => {
    const cases = parse(read("dashboards/prometheus/alerts.test.yml")).tests.flatMap((each) => each.alert_rule_test);
    for (const firing of [true, false]) {
      const names = cases.filter(({ exp_alerts }) => exp_alerts.length > 0 === firing).map((each) => each.alertname);
      expect([...new Set(names)].sort()).toEqual(alertNames);
    }
  });
});

/** The query as Grafana would send it, with each variable at its first setting unless it is chosen. */
function interpolate(expr, chosen = {}) {
  const values = { __rate_interval: "1m" };
  for (const { name, current, allValue } of dashboard.templating.list) values[name] = allValue ?? current.value;
  return expr.replace(/\$(\w+)/g, (_, name) => chosen[name] ?? values[name]);
}

/** Between them they give every panel something to show. */
const OTHER_HUNTS = [
  { symmetric: true, name: "mirror", settings: { patience: 1000 } },
  { strategy: "backtrack", variant: "4D", audit: 1 },
  { strategy: "prove", from: FOUND_TEXT },
  { strategy: "count", depth: 30 },
];

test("on a live farm, Prometheus answers every panel and finds every metric of the alerts", async () => {
  const redis = await startRedis();
  const flags = ["--start", "--strategy", "random", "--notify-above", 60];
  const coordinator = await startCoordinator(redis.url, scratchFolder(), flags);
  for (const request of OTHER_HUNTS) await coordinator.post("/api/hunts", request);
  const worker = startWorker(redis.url, "attic", ["--threads", 1, "--metrics-port", 0]);
  const prometheus = await startPrometheus(coordinator.url);
  const firstValue = async (expr) => (await prometheus.query(expr))[0]?.value;
  await expect.poll(() => firstValue("up")).toBe(1);

  // Some panels show only trouble.
  const client = new Redis(redis.url);
  onTestFinished(() => client.disconnect());
  await client.hset(HEARTBEATS_KEY, "broken", "{");
  await coordinator.get("/api/hunts/99");

  // And one only graphics cards. This one has no room for a batch.
  const sender = { name: "attic", instance: "card", searches: CARD_SEARCH_IDS, card: "Card" };
  const heartbeat = JSON.stringify({ sender, state: "active", threads: 0, running: [] });
  const beating = setInterval(() => client.hset(HEARTBEATS_KEY, "card", heartbeat), 500);
  onTestFinished(() => clearInterval(beating));

  for (const { title, targets, transformations } of panels) {
    const labels = new Set();
    for (const { expr, legendFormat = "" } of targets) {
      // In 5T Krechy has no record of its own to mark.
      const asked = interpolate(expr, legendFormat === "Krechy's own" ? { variant: "5T#" } : {});
      const numbers = async () => (await prometheus.query(asked)).filter(({ value }) => value >= 0);
      await expect.poll(numbers, { message: `${title}: ${expr}` }).not.toEqual([]);
      for (const series of await numbers()) for (const label of Object.keys(series.labels)) labels.add(label);
      for (const [, label] of legendFormat.matchAll(/{{(\w+)}}/g)) expect(labels, title).toContain(label);
    }
    const columns = transformations?.at(-1).options.renameByName;
    if (columns) expect(Object.keys(columns), title).toEqual(expect.arrayContaining([...labels]));
  }

  const variants = dashboard.templating.list.find(({ name }) => name === "variant").query.split(",");
  expect(variants).toEqual(VARIANTS);
  const { targets, fieldConfig } = panels.find(({ title }) => title === "Best $variant score");
  expect(fieldConfig.defaults.thresholds).toBeUndefined();
  for (const variant of variants) {
    const marks = await Promise.all(targets.slice(1).map(({ expr }) => firstValue(interpolate(expr, { variant }))));
    const [published, known] = [WORLD_RECORDS[variant].score, bestKnownScore({ variant })];
    const own = known > published ? known : undefined;
    expect(marks, variant).toEqual([published, own, variant === "5T" ? 170 : undefined]);
  }

  // A speed is recorded only while the worker is busy, so this goes before the pause.
  const used = new Set(rules.flatMap(({ expr }) => expr.match(/[\w:]*krechy_[\w:]+/g)));
  await expect.poll(() => prometheus.api("label/__name__/values")).toEqual(expect.arrayContaining([...used]));

  const shown = (title) => firstValue(interpolate(panels.find((panel) => panel.title === title).targets[0].expr));
  for (let id = 1; id <= 1 + OTHER_HUNTS.length; id++) await coordinator.post(`/api/hunts/${id}/pause`);
  const best = async () => Math.max((await coordinator.hunt(1)).score, (await coordinator.hunt(2)).score);
  await expect.poll(async () => (await shown("Best 5T game found")) - (await best())).toBe(0);
  expect(await shown("Moves")).toBeGreaterThan(0);
  expect(await shown("Workers")).toBe(1);
  const firing = (await prometheus.query('ALERTS{alertstate="firing"}')).map(({ labels }) => labels.alertname);
  expect(new Set(firing)).toEqual(new Set(["KrechyResultsRefused", "KrechyWorldRecord"]));

  const [, workerUrl] = /"url":"([^"]+)"/.exec(worker.output.stderr);
  const served = [];
  for (const url of [coordinator.url, workerUrl]) {
    const text = await (await fetch(`${url}/metrics`)).text();
    expect(await promtool(["check", "metrics"], text)).toEqual({ code: 0, output: "" });
    served.push(...text.match(/(?<=^# TYPE )krechy_\w+/gm));
  }
  const listed = read("docs/reference.md").match(/(?<=^- `)krechy_\w+/gm);
  expect(listed.sort()).toEqual(served.sort());
});
