/** The running hunts: what each has reached, what it may still find, and how long an exhaustive one will take. */
import { type Column, countGraph, graph, shareGraph, table, UNITS } from "./panels.ts";
import type { Line } from "./sections.ts";

const { count, large, seconds, share } = UNITS;
const HUNT = { hunt: "Hunt", variant: "Variant", strategy: "Strategy" };

const perHunt = (series: string, ...more: string[]): string =>
  `max by (${[...Object.keys(HUNT), ...more].join(", ")}) (krechy_hunt_${series})`;

const column = (heading: string, unit: Column["unit"], series: string): Column => ({
  heading,
  unit,
  expr: perHunt(series),
});

export function huntLines(): Line[] {
  return [
    [
      table(
        "Running hunts",
        "A score whose origin is imported is that of the game that the hunt was given.",
        { ...HUNT, name: "Name", symmetric: "Symmetric", origin: "Origin" },
        [
          { expr: perHunt("info", "name", "symmetric") },
          { heading: "Score", unit: count, expr: perHunt("score", "origin") },
          column("Weight", count, "weight"),
          column("Thread time", seconds, "thread_seconds_total"),
          column("Since gain", seconds, "since_gain_seconds"),
        ],
      ),
    ],
    [
      table(
        "Families still unseen",
        "From the independent islands that ended near the hunt's best. It means little below ten of them, and " +
          "knows nothing of families that islands all but never reach.",
        HUNT,
        [
          column("Islands", count, "top_islands"),
          column("Families", count, 'top_families{state="seen"}'),
          column("Unseen, at least", count, 'top_families{state="unseen"}'),
          column("Next is new", share, "novelty_ratio"),
        ],
      ),
      shareGraph("Chance of a new family", "That the next island to end near the hunt's best brings another.", {
        "hunt {{hunt}}": perHunt("novelty_ratio"),
      }),
    ],
  ];
}

export function exhaustiveLines(): Line[] {
  const left = (estimate: string): string => `left_seconds{estimate="${estimate}"}`;
  // A hopeless hunt's aeons would flatten every other line.
  const hopeful = `${perHunt("left_seconds", "estimate")} and on (hunt) krechy_hunt_hopeless == 0`;
  return [
    [
      table("Exhaustive hunts", "Hopeless is 1 if the rest would take a thousand threads over a year.", HUNT, [
        column("Positions", large, "positions"),
        column("Done", share, "done_ratio"),
        column("Left", seconds, left("likely")),
        column("At least", seconds, left("low")),
        column("At most", seconds, left("high")),
        column("Hopeless", count, "hopeless"),
        column("Proven from move", count, "proven_from_moves"),
        column("Counted to depth", count, "counted_depth"),
      ]),
    ],
    [
      shareGraph("Share done", "An estimate, so it can also fall.", { "hunt {{hunt}}": perHunt("done_ratio") }),
      graph("Time left", "With its likely bounds, for the hunts that are not hopeless.", seconds, {
        "hunt {{hunt}}, {{estimate}}": hopeful,
      }).min(0),
    ],
    [
      table("Audits", "Jobs that ran again, to check the first result.", HUNT, [
        column("Audited", share, "audited_ratio"),
        column("Confirmed", count, 'audits{state="confirmed"}'),
        column("Unconfirmed", count, 'audits{state="unconfirmed"}'),
        column("Pending", count, 'audits{state="pending"}'),
        column("Wrong", count, 'audits{state="wrong"}'),
      ]),
      countGraph("Audit mismatches", "Results shown to be wrong since the coordinator started.", {
        mismatches: "sum(krechy_audit_mismatches_total)",
      }),
    ],
  ];
}
