/** What the dashboard shows, line by line. Every query needs the coordinator's metrics alone. */
import * as common from "@grafana/grafana-foundation-sdk/common";
import type { Panel } from "@grafana/grafana-foundation-sdk/dashboard";
import { PanelBuilder as Gauge } from "@grafana/grafana-foundation-sdk/gauge";
import * as heatmap from "@grafana/grafana-foundation-sdk/heatmap";
import { PromQueryFormat } from "@grafana/grafana-foundation-sdk/prometheus";
import { COUNTED_SCORES, RECORD_BY_HAND, WORLD_RECORDS } from "@krechy/shared";
import {
  byThresholds,
  type Column,
  countGraph,
  DATA_SOURCE,
  figure,
  graph,
  latestValue,
  query,
  shareGraph,
  stackedGraph,
  table,
  thresholds,
  UNITS,
} from "./panels.ts";

interface PanelBuilder {
  id(id: number): this;
  height(rows: number): this;
  span(columns: number): this;
  build(): Panel;
}

export type Line = PanelBuilder[];

const { perSecond, count, seconds, bytes, share } = UNITS;
const BY_HAND = RECORD_BY_HAND.score;
const RECORD = WORLD_RECORDS["5T"].score;
const MILESTONES = `In 5T, ${BY_HAND} is the best game found by hand and ${RECORD} is the world record.`;
const FAMILIES = `Distinct sets of final dots among the stored games, imports included, at the ${COUNTED_SCORES} highest scores.`;

const rateBy = (label: string, metric: string, window = "$__rate_interval"): string =>
  `sum by (${label}) (rate(${metric}[${window}]))`;
const perMinuteBy = (label: string, metric: string): string => `60 * ${rateBy(label, metric)}`;

/** The look of a line that is a mark to reach, not a measurement. */
const mark = (color: string): { id: string; value: unknown }[] => [
  { id: "color", value: { mode: "fixed", fixedColor: color } },
  { id: "custom.lineStyle", value: { fill: "dash", dash: [10, 10] } },
  { id: "custom.lineWidth", value: 1 },
];

/** A worker with no busy thread has no speed. */
const threadSpeed = (window: string): string =>
  `${rateBy("worker", "krechy_worker_moves_total", window)} / ` +
  `(sum by (worker) (avg_over_time(krechy_worker_busy_threads[${window}])) > 0)`;

export function topLine(): Line {
  const alarmAtZero = thresholds("red", [1, "text"]);
  return [
    new Gauge()
      .title("Best 5T game found")
      .description(`Found from the bare cross: imported games, and games built on them, do not count. ${MILESTONES}`)
      .datasource(DATA_SOURCE)
      .unit(count)
      .min(140)
      .max(190)
      .reduceOptions(latestValue())
      .colorScheme(byThresholds())
      .thresholds(thresholds("blue", [BY_HAND, "orange"], [RECORD, "green"]))
      .showThresholdMarkers(true)
      .showThresholdLabels(true)
      .withTarget(query('max(krechy_best_score{variant="5T", origin="found"})').instant()),
    figure("Moves", "Moves put on a board, over the last minute.", perSecond, "sum(rate(krechy_moves_total[1m]))"),
    figure("Games", "Playouts and mutations, over the last minute.", perSecond, "sum(rate(krechy_games_total[1m]))"),
    figure(
      "Workers",
      "Named workers that are present, and neither held back nor turned away.",
      count,
      'sum(krechy_workers{state!~"gone|unknown|held|refused"})',
    ).thresholds(alarmAtZero),
    figure("Busy threads", "Threads that are running a job.", count, 'sum(krechy_threads{state="busy"})'),
    figure(
      "Since the last gain",
      "Hunting time since any running hunt last raised its score.",
      seconds,
      "min(krechy_hunt_since_gain_seconds)",
    ).noValue("no hunt"),
  ];
}

export function searchLines(): Line[] {
  return [
    [
      bestScore(
        "Best $variant score",
        "The longest stored game of each origin, against the published scores.",
        "krechy",
        {
          "Krechy's own": 'max(krechy_known_score{variant="$variant"} > krechy_world_record_score)',
          // The two matchers agree only while 5T is chosen.
          "best by hand": `${BY_HAND} * group(krechy_world_record_score{variant="$variant", variant="5T"})`,
        },
      )
        .overrideByName("Krechy's own", mark("purple"))
        .overrideByName("best by hand", mark("orange")),
      scoreSpread("Spread of $variant scores", "krechy_game_score_bucket"),
    ],
    [
      bestScore(
        "Best symmetric $variant score",
        "The longest stored game that a half turn maps to itself.",
        "krechy_symmetric",
      ),
      scoreSpread("Spread of symmetric $variant scores", "krechy_symmetric_game_score_bucket"),
    ],
    [
      countGraph("Families at the top $variant scores", FAMILIES, {
        "{{score}} moves": 'max by (score) (krechy_families{variant="$variant"})',
      })
        .lineInterpolation(common.LineInterpolation.StepAfter)
        .noValue("no game"),
      table("Families of all variants", FAMILIES, { variant: "Variant", score: "Score" }, [
        { heading: "Families", unit: count, expr: "max by (variant, score) (krechy_families)" },
      ]),
    ],
    [
      bestGames("Best games", "Derived games descend from a game that a hunt was given.", "krechy"),
      bestGames("Best symmetric games", "Games that a half turn maps to themselves.", "krechy_symmetric"),
    ],
    [
      stackedGraph("Moves by strategy", "Work really done: a job that runs again counts again.", perSecond, {
        "{{strategy}}": rateBy("strategy", "krechy_moves_total"),
      }),
      stackedGraph("Games by strategy", "Finished playouts and mutations.", perSecond, {
        "{{strategy}}": rateBy("strategy", "krechy_games_total"),
      }),
    ],
  ];
}

function bestGames(title: string, description: string, prefix: string): PanelBuilder {
  const column = (heading: string, series: string): Column => ({
    heading,
    unit: count,
    expr: `max by (variant) (${prefix}_${series})`,
  });
  return table(title, `${description} The best known includes Krechy's own records.`, { variant: "Variant" }, [
    column("Found", 'best_score{origin="found"}'),
    column("Derived", 'best_score{origin="derived"}'),
    column("Imported", 'best_score{origin="imported"}'),
    column("Published", "world_record_score"),
    column("Best known", "known_score"),
  ]);
}

function bestScore(title: string, description: string, prefix: string, marks = {}): ReturnType<typeof graph> {
  return graph(title, description, count, {
    "{{origin}}": `max by (origin) (${prefix}_best_score{variant="$variant"}) > 0`,
    "world record": `max(${prefix}_world_record_score{variant="$variant"})`,
    ...marks,
  })
    .decimals(0)
    .lineWidth(2)
    .lineInterpolation(common.LineInterpolation.StepAfter)
    .overrideByName("world record", mark("green"));
}

function scoreSpread(title: string, metric: string): heatmap.PanelBuilder {
  const buckets = `${metric}{variant="$variant", strategy=~"$strategy"}`;
  const colors = new heatmap.HeatmapColorOptionsBuilder()
    .mode(heatmap.HeatmapColorMode.Scheme)
    .scheme("Oranges")
    .fill("dark-orange")
    .exponent(0.5)
    .steps(64);
  return new heatmap.PanelBuilder()
    .title(title)
    .description("Every playout of a random job, and the best game of any other. Each row holds two scores.")
    .datasource(DATA_SOURCE)
    .calculate(false)
    .color(colors)
    .maxDataPoints(60)
    .yAxis(new heatmap.YAxisConfigBuilder().axisPlacement(common.AxisPlacement.Left).unit(count).decimals(0))
    .withTarget(
      query(`sum by (le) (increase(${buckets}[$__rate_interval]))`)
        .range()
        .format(PromQueryFormat.Heatmap)
        .legendFormat("{{le}}"),
    );
}

export function workerLines(): Line[] {
  const refusals = "sum by (worker) (krechy_worker_refused_results_total)";
  return [
    [
      table(
        "Workers",
        "Rates cover the last minute, and refusals the time since the coordinator started.",
        { worker: "Worker", state: "State" },
        [
          { expr: "max by (worker, state) (krechy_worker_state)" },
          { heading: "Threads", unit: count, expr: "sum by (worker) (krechy_worker_threads)" },
          { heading: "Busy", unit: count, expr: "sum by (worker) (krechy_worker_busy_threads)" },
          { heading: "Moves", unit: perSecond, expr: rateBy("worker", "krechy_worker_moves_total", "1m") },
          { heading: "Per thread", unit: perSecond, expr: threadSpeed("1m") },
          { heading: "Games", unit: perSecond, expr: rateBy("worker", "krechy_worker_games_total", "1m") },
          { heading: "Refused", unit: count, expr: refusals },
        ],
      ).sortBy([new common.TableSortByFieldStateBuilder().displayName("Per thread").desc(false)]),
      graph("Moves per busy thread", "A machine that slows down falls away from its own line.", perSecond, {
        "{{worker}}": threadSpeed("$__rate_interval"),
      }).min(0),
    ],
    [
      stackedGraph("Moves by worker", "Each worker's share of the whole.", perSecond, {
        "{{worker}}": rateBy("worker", "krechy_worker_moves_total"),
      }),
      graph("Graphics cards", "Mutations of each worker that has a card.", perSecond, {
        "{{worker}}: {{card}}":
          `${rateBy("worker", "krechy_worker_games_total")} * on (worker) group_left (card) ` +
          "max by (worker, card) (krechy_worker_card)",
      })
        .min(0)
        .noValue("none"),
    ],
    [
      stackedGraph("Workers by state", "A worker is gone when its heartbeats stop.", count, {
        "{{state}}": "sum by (state) (krechy_workers)",
      }).decimals(0),
      stackedGraph("Threads", "While a hunt runs, hardly any should be idle.", count, {
        "{{state}}": "sum by (state) (krechy_threads)",
      }).decimals(0),
      countGraph("Guests", "Those who search through a link. Each is also a worker of its name.", {
        links: "max(krechy_guests)",
        threads: "max(krechy_guest_threads)",
        orders: "max(krechy_guest_orders)",
      }),
    ],
  ];
}

export function queueLines(): Line[] {
  const durations = rateBy("strategy, le", "krechy_job_duration_seconds_bucket");
  // Other programs in the same Prometheus have process metrics too.
  const ofCoordinator = (expr: string): string => `max(${expr} and on (job, instance) krechy_broker_connected)`;
  return [
    [
      countGraph("Queue depth", "Orders wait for a thread, and reports for the coordinator.", {
        "{{queue}}": "sum by (queue) (krechy_queue_depth)",
      }),
      stackedGraph("Jobs a minute", "Returned, lost, stuck and failed jobs run again.", count, {
        "{{outcome}}": perMinuteBy("outcome", "krechy_jobs_total"),
      }),
      graph("Job duration", "Time that a thread took for a job that it finished.", seconds, {
        "{{strategy}}, median": `histogram_quantile(0.5, ${durations}) >= 0`,
        "{{strategy}}, 95%": `histogram_quantile(0.95, ${durations}) >= 0`,
      }).min(0),
    ],
    [
      stackedGraph("Refused results a minute", "The Workers table shows who sent them.", count, {
        "{{reason}}": perMinuteBy("reason", "krechy_refused_results_total"),
      }),
      countGraph("Refused requests", "HTTP requests refused since the coordinator started.", {
        "{{code}}": "sum by (code) (krechy_refused_requests_total)",
      }).noValue("none"),
      countGraph("Undelivered notifications", "Messages that wait for the --notify address.", {
        waiting: "max(krechy_undelivered_notifications)",
      }),
      table(
        "Firing alerts",
        "Prometheus has the text of each under /alerts.",
        { alertname: "Alert", severity: "Severity", variant: "Variant", hunt: "Hunt", worker: "Worker" },
        [
          {
            expr: 'count by (alertname, severity, variant, hunt, worker) (ALERTS{alertname=~"Krechy.+", alertstate="firing"})',
          },
        ],
      ),
    ],
    [
      shareGraph(
        "Redis reachable",
        "The share of scrapes at which the coordinator could reach Redis, and met each kind of trouble.",
        {
          "{{cause}}": "max by (cause) (avg_over_time(krechy_trouble[$__rate_interval]))",
          reachable: "min(avg_over_time(krechy_broker_connected[$__rate_interval]))",
        },
      ),
      graph("Coordinator's processor", "Share of one core. Near 100%, the coordinator limits the farm.", share, {
        busy: ofCoordinator("rate(process_cpu_seconds_total[$__rate_interval])"),
      }).min(0),
      graph("Coordinator's memory", "Resident memory.", bytes, {
        resident: ofCoordinator("process_resident_memory_bytes"),
      }).min(0),
    ],
  ];
}
