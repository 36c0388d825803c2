/** The kinds of panel that the dashboard uses, with their shared looks. */
import * as common from "@grafana/grafana-foundation-sdk/common";
import {
  FieldColorBuilder,
  FieldColorModeId,
  ThresholdsConfigBuilder,
  ThresholdsMode,
} from "@grafana/grafana-foundation-sdk/dashboard";
import { DataqueryBuilder, PromQueryFormat } from "@grafana/grafana-foundation-sdk/prometheus";
import { PanelBuilder as Stat } from "@grafana/grafana-foundation-sdk/stat";
import { PanelBuilder as Table } from "@grafana/grafana-foundation-sdk/table";
import { PanelBuilder as TimeSeries } from "@grafana/grafana-foundation-sdk/timeseries";

/** As in grafana/provisioning/datasources. */
export const DATA_SOURCE = { type: "prometheus", uid: "krechy-prometheus" };

/** Grafana's names for units. Counts of moves read best with SI prefixes: 48 M/s. */
export const UNITS = {
  perSecond: "si:/s",
  count: "none",
  large: "sci",
  seconds: "s",
  bytes: "bytes",
  share: "percentunit",
} as const;

type Unit = (typeof UNITS)[keyof typeof UNITS];

export function query(expr: string, index = 0): DataqueryBuilder {
  return new DataqueryBuilder().datasource(DATA_SOURCE).refId(refIdOf(index)).expr(expr);
}

export function thresholds(base: string, ...steps: [from: number, color: string][]): ThresholdsConfigBuilder {
  return new ThresholdsConfigBuilder()
    .mode(ThresholdsMode.Absolute)
    .steps([{ value: null, color: base }, ...steps.map(([value, color]) => ({ value, color }))]);
}

export function byThresholds(): FieldColorBuilder {
  return new FieldColorBuilder().mode(FieldColorModeId.Thresholds);
}

export function latestValue(): common.ReduceDataOptionsBuilder {
  return new common.ReduceDataOptionsBuilder().calcs(["lastNotNull"]);
}

/** One number as of now. It shows no value while the coordinator is down, where a graph's last point would linger. */
export function figure(title: string, description: string, unit: Unit, expr: string): Stat {
  return new Stat()
    .title(title)
    .description(description)
    .datasource(DATA_SOURCE)
    .unit(unit)
    .reduceOptions(latestValue())
    .graphMode(common.BigValueGraphMode.None)
    .colorScheme(byThresholds())
    .thresholds(thresholds("text"))
    .withTarget(query(expr).instant());
}

/** `lines` holds each query under its legend. */
export function graph(title: string, description: string, unit: Unit, lines: Record<string, string>): TimeSeries {
  const legend = new common.VizLegendOptionsBuilder()
    .showLegend(true)
    .displayMode(common.LegendDisplayMode.List)
    .placement(common.LegendPlacement.Bottom);
  const tooltip = new common.VizTooltipOptionsBuilder()
    .mode(common.TooltipDisplayMode.Multi)
    .sort(common.SortOrder.Descending);
  return new TimeSeries()
    .title(title)
    .description(description)
    .datasource(DATA_SOURCE)
    .unit(unit)
    .colorScheme(new FieldColorBuilder().mode(FieldColorModeId.PaletteClassic))
    .showPoints(common.VisibilityMode.Auto)
    .legend(legend)
    .tooltip(tooltip)
    .targets(Object.entries(lines).map(([name, expr], index) => query(expr, index).range().legendFormat(name)));
}

/** A graph of whole numbers, from zero up. */
export function countGraph(title: string, description: string, lines: Record<string, string>): TimeSeries {
  return graph(title, description, UNITS.count, lines).min(0).decimals(0);
}

export function shareGraph(title: string, description: string, lines: Record<string, string>): TimeSeries {
  return graph(title, description, UNITS.share, lines).min(0).max(1);
}

/** A graph of parts that add up to a whole. */
export function stackedGraph(...parts: Parameters<typeof graph>): TimeSeries {
  return graph(...parts)
    .min(0)
    .fillOpacity(30)
    .stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal).group("A"));
}

export interface Column {
  /** A query without one only supplies labels. */
  readonly heading?: string;
  readonly unit?: Unit;
  readonly expr: string;
}

/** One row for each set of `labels`, which are given with their headings, and then a column for each query. */
export function table(title: string, description: string, labels: Record<string, string>, columns: Column[]): Table {
  // Grafana names a value after its query only where there are several.
  const fieldOf = (index: number): string => (columns.length > 1 ? `Value #${refIdOf(index)}` : "Value");
  const values = columns.map(({ heading }, index) => [fieldOf(index), heading] as const);
  const shown = [...Object.entries(labels), ...values.filter(([, heading]) => heading)];
  const hidden = ["Time", ...values.filter(([, heading]) => !heading).map(([field]) => field)];
  const panel = new Table()
    .title(title)
    .description(description)
    .datasource(DATA_SOURCE)
    .showHeader(true)
    .minWidth(80)
    .targets(columns.map(({ expr }, index) => query(expr, index).instant().format(PromQueryFormat.Table)))
    .withTransformation({ id: "merge", options: {} })
    .withTransformation({
      id: "organize",
      options: {
        excludeByName: Object.fromEntries(hidden.map((field) => [field, true])),
        indexByName: Object.fromEntries(shown.map(([field], index) => [field, index])),
        renameByName: Object.fromEntries(shown),
      },
    });
  for (const { heading, unit } of columns) {
    if (heading && unit) panel.overrideByName(heading, [{ id: "unit", value: unit }]);
  }
  return panel;
}

function refIdOf(index: number): string {
  return String.fromCharCode("A".charCodeAt(0) + index);
}
