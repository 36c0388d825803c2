/** uPlot, dressed in the page's colours. */
import { messageOf } from "@krechy/shared";
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { farm } from "../farm/connection.ts";
import { words } from "../language/language.ts";
import { useTheme } from "../theme.ts";
import { loadScript } from "../ui/load-script.ts";
import { useSize } from "../ui/use-size.ts";

/** A level to measure the data against. */
export interface Mark {
  readonly value: number;
  readonly label: string;
}

interface Axis {
  readonly format: (value: number) => string;
  readonly scale?: uPlot.Scale;
  readonly ticks?: Pick<uPlot.Axis, "splits" | "incrs" | "space" | "filter">;
}

export interface ChartProps {
  readonly title: string;
  /** What the chart shows, for those who cannot see it. */
  readonly summary: string;
  readonly whileEmpty?: string;
  /** A null breaks the line. */
  readonly points: readonly (readonly [number, number | null])[];
  readonly shape: "steps" | "line" | "bars";
  readonly x: Axis;
  readonly y: Axis;
  readonly marks?: readonly Mark[];
}

const FONT_PIXELS = 11;
const LABEL_GAP_PIXELS = 8;

/** Whether the farm answers. A script that failed to load while it was away is asked for again. */
const isLive = computed(() => farm.value.link === "live");

/** The axes, shape and marks are read once for each language and theme: give the chart a new key to change them. */
export function Chart(props: ChartProps): JSX.Element {
  const [{ Plot, failure }, setLibrary] = useState<{ Plot?: typeof uPlot; failure?: string }>({});
  useEffect(() => {
    loadScript<typeof uPlot>("uplot.js", "uPlot").then(
      (loaded) => setLibrary({ Plot: loaded }),
      (error) => setLibrary({ failure: messageOf(error) }),
    );
  }, [isLive.value]);
  const { language } = words;
  const theme = useTheme();
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const size = useSize(holder);
  const [pointed, setPointed] = useState<number | null>();

  useLayoutEffect(() => {
    if (!Plot) return;
    const element = holder.current as HTMLElement;
    const chart = new Plot(optionsFor(Plot, props, getComputedStyle(element), setPointed), [[], []], element);
    plot.current = chart;
    return () => chart.destroy();
  }, [Plot, language, theme]);
  useLayoutEffect(() => plot.current?.setSize(size), [Plot, language, theme, size]);
  useLayoutEffect(
    () => plot.current?.setData([props.points.map(([x]) => x), props.points.map(([, y]) => y)]),
    [Plot, language, theme, props.points],
  );

  const isBlank = props.points.length === 0 || failure !== undefined;
  const [x = 0, y = null] = props.points[pointed ?? -1] ?? [];
  return (
    <figure class={isBlank ? "chart empty" : "chart"}>
      <figcaption>
        <h3>{props.title}</h3>
        <small class="reading">{y !== null && `${props.x.format(x)}: ${props.y.format(y)}`}</small>
      </figcaption>
      <div ref={holder} class="plot" role="img" aria-label={props.summary} />
      {isBlank && <p class="quiet">{failure ?? props.whileEmpty ?? words.watch.noData}</p>}
    </figure>
  );
}

function optionsFor(
  Plot: typeof uPlot,
  props: ChartProps,
  style: CSSStyleDeclaration,
  onPoint: (index?: number | null) => void,
): uPlot.Options {
  const colour = (name: string): string => style.getPropertyValue(`--${name}`);
  const axis = ({ format, ticks }: Axis): uPlot.Axis => ({
    stroke: colour("quiet"),
    font: `${FONT_PIXELS}px ${style.fontFamily}`,
    grid: { stroke: colour("ruling"), width: 1 },
    ticks: { show: false },
    values: (_, splits) => splits.map((value) => (value === null ? "" : format(value))),
    ...ticks,
  });
  const paths = {
    steps: Plot.paths.stepped?.({ align: 1 }),
    line: undefined,
    bars: Plot.paths.bars?.({ size: [0.8, 28] }),
  };
  const bars = props.shape === "bars";
  return {
    width: 300,
    height: 150,
    padding: [10, 18, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    scales: { x: { time: false, ...props.x.scale }, y: { ...props.y.scale } },
    axes: [
      { ...axis(props.x), size: 24, values: (chart, splits) => spacedLabels(chart, splits, props.x, style.fontFamily) },
      { space: 28, ...axis(props.y), size: 58 },
    ],
    series: [
      {},
      {
        stroke: colour("pen"),
        fill: colour(bars ? "pen" : "pen-wash"),
        width: bars ? 0 : 2,
        points: { show: false },
        ...(paths[props.shape] && { paths: paths[props.shape] }),
      },
    ],
    hooks: {
      setCursor: [(chart) => onPoint(chart.cursor.idx)],
      draw: [(chart) => drawMarks(chart, props.marks ?? [], colour("red"), style.fontFamily)],
    },
  };
}

/** A label that would touch the one after it is left out. The latest time matters most, so it goes from the right. */
function spacedLabels(chart: uPlot, splits: readonly number[], { format }: Axis, fontFamily: string): string[] {
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  pen.font = `${FONT_PIXELS}px ${fontFamily}`;
  let edge = Infinity;
  const labels = splits.toReversed().map((value) => {
    const [middle, half] = [chart.valToPos(value, "x"), pen.measureText(format(value)).width / 2];
    if (middle + half > edge) return "";
    edge = middle - half - LABEL_GAP_PIXELS;
    return format(value);
  });
  return labels.reverse();
}

/** The highest mark is labelled above its line and the others below, so that close marks stay legible. */
function drawMarks(chart: uPlot, marks: readonly Mark[], colour: string, fontFamily: string): void {
  const { ctx: pen, bbox } = chart;
  const ratio = devicePixelRatio;
  pen.save();
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: ratio, textAlign: "left" });
  pen.font = `${FONT_PIXELS * ratio}px ${fontFamily}`;
  pen.setLineDash([5 * ratio, 4 * ratio]);
  marks.forEach(({ value, label }, index) => {
    const y = Math.round(chart.valToPos(value, "y", true)) + 0.5;
    pen.stroke(new Path2D(`M${bbox.left} ${y}h${bbox.width}`));
    pen.textBaseline = index === 0 ? "bottom" : "top";
    pen.fillText(label, bbox.left + 4 * ratio, y + (index === 0 ? -2 : 3) * ratio);
  });
  pen.restore();
}
