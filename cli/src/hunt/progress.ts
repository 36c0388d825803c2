/** A running hunt on standard error: a panel that is redrawn in a terminal, and plain lines anywhere else. */

import { styleText } from "node:util";
import { findsGames, type HuntView, LIMIT_TABLE, STRATEGY_TABLE, timeLeftOf, wordsOfHunt } from "@krechy/shared";
import { createLogUpdate } from "log-update";
import { formatCount, formatDuration } from "../output/figures.ts";
import { describeEstimate, HOPELESS } from "../output/findings.ts";
import { describeLimit, limitsSetOn } from "../output/hunt-wording.ts";

const REDRAW_MS = 200;
const BAR_WIDTH = 30;

/** Plain lines come after a gain, at most this often, and otherwise ever more rarely, up to the longest gap. */
const LINE_MS = 1000;
const FIRST_GAP_SECONDS = 5;
const LONGEST_GAP_SECONDS = 300;

export interface Display {
  /** Shows news that stays on the screen. */
  announce(news: string): void;
  /** The same, without emphasis. */
  note(line: string): void;
  hide(): void;
}

let shown: Display | undefined;

/** Prints a line that stays on the screen, whether or not a hunt is being shown. */
export function note(line: string): void {
  (shown?.note ?? console.error)(line);
}

export function showProgress(read: () => HuntView): Display {
  const told = new Set<string>();
  const readAndTell = (): HuntView => {
    const hunt = read();
    for (const line of [wordsOfHunt(hunt).claim, timeLeftOf(hunt)?.hopeless && HOPELESS]) {
      if (!line) continue;
      if (!told.has(line)) display.note(line);
      told.add(line);
    }
    return hunt;
  };
  const display =
    process.stderr.isTTY && process.env.TERM !== "dumb" ? showPanel(readAndTell) : showLines(read(), readAndTell);
  shown = display;
  return display;
}

function showPanel(read: () => HuntView): Display {
  const draw = createLogUpdate(process.stderr, { showCursor: true });
  const timer = setInterval(() => draw(formatPanel(read())), REDRAW_MS);
  return {
    announce(news: string): void {
      draw.clear();
      console.error(process.stderr.hasColors?.() ? styleText(["bold", "inverse"], news) : news);
    },
    note(line: string): void {
      draw.clear();
      console.error(line);
    },
    hide(): void {
      clearInterval(timer);
      draw.clear();
    },
  };
}

function showLines(first: HuntView, read: () => HuntView): Display {
  let last = first;
  const begun = last.seconds;
  const timer = setInterval(() => {
    const hunt = read();
    const gap = Math.min(LONGEST_GAP_SECONDS, FIRST_GAP_SECONDS + (hunt.seconds - begun) / 4);
    if (hunt.score === last.score && hunt.state === last.state && hunt.seconds - last.seconds < gap) return;
    const [estimate, hasScore] = [timeLeftOf(hunt), findsGames(hunt.strategy)];
    const prospect = estimate ? describeEstimate(estimate) : hasScore && formatGain(hunt);
    const parts = [hasScore && `best ${hunt.score}`, formatPace(hunt), prospect];
    console.error(`${formatDuration(hunt.seconds)}: ${parts.filter(Boolean).join(", ")}`);
    last = hunt;
  }, LINE_MS);
  return { announce: console.error, note: console.error, hide: () => clearInterval(timer) };
}

function formatPanel(hunt: HuntView): string {
  const score = process.stderr.hasColors?.() ? styleText("bold", String(hunt.score)) : hunt.score;
  const lines = [
    findsGames(hunt.strategy) ? `Best   ${score}, ${formatGain(hunt)}` : `Goal   ${wordsOfHunt(hunt).goal}`,
    `Speed  ${formatPace(hunt)}`,
    `Time   ${formatDuration(hunt.seconds)}, ${formatDuration(hunt.threadSeconds)} of thread time`,
  ];
  const estimate = timeLeftOf(hunt);
  if (estimate) lines.push(`Done   ${describeEstimate(estimate)}`);
  const limit = nearestLimit(hunt);
  if (limit) {
    const filled = Math.round(Math.min(1, limit.fraction) * BAR_WIDTH);
    lines.push(`Limit  ${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${limit.label}`);
  }
  return `\n${lines.join("\n")}`;
}

/** Time and moves pass at a steady pace and a score does not, so the score gets the bar only when it is alone. */
function nearestLimit(hunt: HuntView): { fraction: number; label: string } | undefined {
  const limits = limitsSetOn(hunt).map(({ name, limit }) => {
    const { kind, gauge } = LIMIT_TABLE[name];
    const fraction = hunt[gauge] / limit;
    const percent = `${Math.floor(Math.min(1, fraction) * 100)}% of ${describeLimit(name, limit)}`;
    return { fraction, isSteady: kind !== "score", label: kind === "score" ? `${hunt[gauge]} of ${limit}` : percent };
  });
  return limits.sort((a, b) => Number(b.isSteady) - Number(a.isSteady) || b.fraction - a.fraction)[0];
}

function formatPace({ state, strategy, movesPerSecond, gamesPerSecond }: HuntView): string {
  if (state === "paused") return "paused";
  if (STRATEGY_TABLE[strategy].unit === "positions") return `${formatCount(movesPerSecond)} positions/s`;
  return `${formatCount(movesPerSecond)} moves/s, ${formatCount(gamesPerSecond)} games/s`;
}

function formatGain({ secondsSinceGain }: HuntView): string {
  return `last gain ${formatDuration(secondsSinceGain)} ago`;
}
