/** The dashboard against Grafana's own code, and the page against MDN's data on browsers. */
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { OLDEST_BROWSERS } from "../../scripts/build-page.ts";
import { modifiedAt } from "../../scripts/checkout.js";

const HERE = import.meta.dirname;
const load = createRequire(import.meta.url);
const read = (path) => readFileSync(join(HERE, "../..", path), "utf8");

beforeAll(async () => {
  if (modifiedAt(join(HERE, "node_modules/.package-lock.json")) >= modifiedAt(join(HERE, "package-lock.json"))) return;
  // Grafana's peers include ESLint, which is of no use here and has left Node 20.
  const flags = ["--legacy-peer-deps", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix=."];
  await promisify(execFile)("npm", ["ci", ...flags], { cwd: HERE, shell: process.platform === "win32" });
});

describe("in Grafana's code", () => {
  const panels = JSON.parse(read("dashboards/grafana/dashboards/krechy.json")).panels.filter(({ targets }) => targets);
  const titled = (title) => panels.find((panel) => panel.title === title);
  let grafana = null;

  beforeAll(() => {
    const { window } = new (load("jsdom").JSDOM)("", { url: "http://localhost" });
    for (const name of ["window", "document", "navigator"]) vi.stubGlobal(name, window[name]);
    grafana = load("@grafana/data");
    grafana.standardTransformersRegistry.setInit(() =>
      [...new Set(Object.values(grafana.standardTransformers))].map((each) => ({ id: each.id, transformation: each })),
    );
  });

  /** The fields as the panel gets them. The list of a panel's options is in Grafana's server, so each is let through. */
  async function fieldsOf({ transformations = [], fieldConfig }, frames) {
    const data = await load("rxjs").lastValueFrom(
      grafana.transformDataFrame(transformations, frames.map(grafana.toDataFrame)),
    );
    const options = ["unit", "decimals", "thresholds", "color", "noValue", "custom.lineStyle", "custom.lineWidth"];
    const fieldConfigRegistry = new grafana.FieldConfigOptionsRegistry(() =>
      options.map((id) => ({
        ...{ id, path: id.replace("custom.", ""), isCustom: id.startsWith("custom.") },
        ...{ process: grafana.identityOverrideProcessor, shouldApply: () => true },
      })),
    );
    const settings = { fieldConfig: { defaults: {}, overrides: [], ...fieldConfig }, fieldConfigRegistry };
    return grafana
      .applyFieldOverrides({ data, ...settings, theme: grafana.createTheme(), replaceVariables: (text) => text })
      .flatMap((frame) =>
        frame.fields.map((field) => ({ ...field, shown: grafana.getFieldDisplayName(field, frame) })),
      );
  }

  const series = (legend) => ({ fields: [{ name: "Value", values: [1], config: { displayNameFromDS: legend } }] });
  const textOf = (field, value) => grafana.formattedValueToString(field.display(value));

  test("the version is that of Compose", () => {
    const { image } = parse(read("docker-compose.yml")).services.grafana;
    expect(image).toBe(`grafana/grafana:${load("@grafana/data/package.json").version}`);
  });

  test("each unit reads as it should", () => {
    const units = new Set(JSON.stringify(panels).match(/(?<="unit":"|"id":"unit","value":")[^"]+/g));
    const show = (unit, value) => grafana.formattedValueToString(grafana.getValueFormat(unit)(value));
    expect(
      Object.fromEntries([...units].map((unit) => [unit, [0.5, 178, 48e6].map((value) => show(unit, value))])),
    ).toEqual({
      none: ["0.500", "178", "48000000"],
      "si:/s": ["500 m/s", "178 /s", "48 M/s"],
      sci: ["5e-1", "1.78e+2", "4.8e+7"],
      s: ["500 ms", "2.97 mins", "1.52 years"],
      bytes: ["0.500 B", "178 B", "45.8 MiB"],
      percentunit: ["50%", "17800%", "4800000000%"],
    });
  });

  test("the best find changes colour at 170 and at 178", async () => {
    const [field] = await fieldsOf(titled("Best 5T game found"), [series("best")]);
    const { getColorByName } = grafana.createTheme().visualization;
    expect([169, 170, 177, 178].map((score) => field.display(score).color)).toEqual(
      ["blue", "orange", "orange", "green"].map(getColorByName),
    );
  });

  test.each(panels.filter(({ type }) => type === "table"))("$title joins its queries row by row", async (panel) => {
    const { targets, transformations, fieldConfig, options } = panel;
    // As the Prometheus data source makes a table. Every other query lists its two series backwards.
    const frames = targets.map(({ expr, refId }, index) => {
      const rows = index % 2 ? [2, 1] : [1, 2];
      const labels = /by \((.*?)\)/.exec(expr)[1].split(", ").sort();
      const fields = [
        { name: "Time", type: "time", values: [1e12, 1e12] },
        ...labels.map((name) => ({ name, type: "string", values: rows.map((row) => `${name} ${row}`) })),
        { name: targets.length > 1 ? `Value #${refId}` : "Value", type: "number", values: rows },
      ];
      return { refId, fields };
    });
    const fields = await fieldsOf(panel, frames);
    const { indexByName, renameByName } = transformations.at(-1).options;
    const headings = Object.keys(indexByName).map((name) => renameByName[name]);
    expect(fields.map(({ shown }) => shown)).toEqual(headings);
    for (const { name, type, values, config, shown } of fields) {
      expect(values, shown).toEqual(type === "number" ? [1, 2] : [`${name} 1`, `${name} 2`]);
      const override = fieldConfig.overrides?.find(({ matcher }) => matcher.options === shown);
      if (type === "number") expect(config.unit, shown).toBe(override.properties[0].value);
    }
    for (const { displayName } of options.sortBy ?? []) expect(headings).toContain(displayName);
  });

  test("each override of a graph reaches its line, and no other", async () => {
    const dashed = [];
    for (const panel of panels.filter(
      ({ type, fieldConfig }) => type === "timeseries" && fieldConfig.overrides?.length,
    )) {
      const fields = await fieldsOf(
        panel,
        panel.targets.map(({ legendFormat }) => series(legendFormat)),
      );
      const marks = fields.filter(({ config }) => config.custom?.lineStyle?.fill === "dash");
      expect(marks).toHaveLength(panel.fieldConfig.overrides.length);
      dashed.push(...marks.map((field) => `${field.shown} ${field.config.color.fixedColor} ${textOf(field, 178)}`));
    }
    expect(dashed).toEqual([
      "world record green 178",
      "Krechy's own purple 178",
      "best by hand orange 178",
      "world record green 178",
    ]);
  });
});

describe("the oldest browsers", () => {
  /** The type checker keeps the language's own library to ES2023, but knows no versions of the web's. */
  function tooNewIn(source) {
    const isOld = ({ __compat: { support } }) =>
      Object.entries(OLDEST_BROWSERS).every(([browser, version]) =>
        [support[browser]]
          .flat()
          .some(
            (each) =>
              !each.flags && !each.prefix && Number.parseFloat(`${each.version_added}`.replace("≤", "")) <= version,
          ),
      );
    const { api, javascript } = load("@mdn/browser-compat-data");
    const membersOf = (owners) =>
      Object.entries(owners).flatMap(([owner, entry]) =>
        Object.entries(entry).flatMap(([name, member]) =>
          member.__compat ? { owner, name, isOld: isOld(member) } : [],
        ),
      );
    const oldNames = new Set(
      membersOf({ ...api, ...javascript.builtins }).flatMap((each) => (each.isOld ? each.name : [])),
    );
    const uses = [
      ...Object.keys(api).flatMap((name) => (isOld(api[name]) ? [] : [`new ${name}(`, ` ${name}.`])),
      ...membersOf(api).flatMap(({ owner, name, isOld }) => {
        if (isOld) return [];
        if (name.endsWith("_static")) return `${owner}.${name.replace("_static", "")}(`;
        if (owner === "Navigator") return [`navigator.${name}.`, `navigator.${name}(`];
        // Of a method only the name is known, and a plain word is more likely one of ours.
        return /^(HTML\w*)?(Element|Document|Window)$/.test(owner) && /[A-Z]/.test(name) && !oldNames.has(name)
          ? `.${name}(`
          : [];
      }),
    ];
    return [...new Set(uses)].filter((use) => source.includes(use));
  }

  test("have every web API that the page calls without asking first", () => {
    expect(tooNewIn("URL.canParse(a); b.showPopover(); navigator.wakeLock.request(); navigator.gpu?.b").sort()).toEqual(
      [".showPopover(", "URL.canParse(", "navigator.wakeLock."],
    );
    const sources = ["web/src", "shared/src", "kernel/src", "worker/src/portable"].flatMap((folder) =>
      readdirSync(join(HERE, "../..", folder), { recursive: true })
        .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
        .map((file) => read(join(folder, file))),
    );
    expect(tooNewIn(sources.join("\n").replace(/\/\*[\s\S]*?\*\/|\/\/ .*/g, ""))).toEqual([]);
  });

  test("can read the built page: Safari 16.0 has no lookbehind, and no ranges in media queries", () => {
    const scripts = readdirSync(join(HERE, "../../dist/web")).filter((file) => file.endsWith(".js"));
    for (const file of scripts) expect(read(`dist/web/${file}`).match(/\(\?<[!=].{20}/g)).toBeNull();
    expect(read("dist/web/page.css").match(/@media[^{]*[<>]/g)).toBeNull();
  });
});
