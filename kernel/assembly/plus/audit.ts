// The debug build's audit: the kept sequence is replayed from the base, a point at a time, with no queue or snapshot.
import { auditTracks } from "../audit";
import {
  BASE_DOTS,
  BASE_OPEN,
  cellAlong,
  DOTS,
  Line,
  OPEN,
  TRACK_SET_BYTES,
  TRACKS,
  toggleBits,
  toggleDotIn,
  trackOffset,
} from "../board";
import { INTENDED } from "./intended";
import { creditBefore, indexOf, keptLength, keptLine } from "./sequence";
import { gapsIn, has, shifted } from "./tracks";
import { isSymmetric, twinOfLine } from "./twins";

const REPLAYED_DOTS: usize = DEBUG ? memory.data(<i32>TRACK_SET_BYTES, 64) : 0;
const REPLAYED_OPEN: usize = DEBUG ? memory.data(<i32>TRACK_SET_BYTES, 64) : 0;
const REPLAYED_LINES: usize = DEBUG ? memory.data(<i32>TRACK_SET_BYTES, 64) : 0;

/** The sequence that has just been kept is legal, and is what the board and the intended lines hold. */
export function auditKept(isFinished: bool): void {
  memory.copy(REPLAYED_DOTS, BASE_DOTS, TRACK_SET_BYTES);
  memory.copy(REPLAYED_OPEN, BASE_OPEN, TRACK_SET_BYTES);
  memory.fill(REPLAYED_LINES, 0, TRACK_SET_BYTES);
  let credit: i32 = 0;
  for (let index: u32 = 0; index < keptLength; index++) {
    const line = keptLine(index);
    const dots = replayLine(line, index);
    if (isSymmetric) assert(replayLine(twinOfLine(line), index) === dots, "twins make as many dots");
    credit += 1 - dots;
    assert(credit >= 0, "the credit is never negative");
    assert(<u32>credit === creditBefore(index + 1), "a step notes the credit");
  }
  auditTracks(DOTS, REPLAYED_DOTS, "the dots are those of the base and the lines");
  auditTracks(OPEN, REPLAYED_OPEN, "the open starts are those that no line overlaps");
  auditTracks(INTENDED, REPLAYED_LINES, "the intended lines are those of the sequence");
  if (isFinished) auditFinished();
}

/** Returns the number of dots that the line makes. */
function replayLine(line: Line, index: u32): i32 {
  assert(has(REPLAYED_OPEN, line), "no two lines overlap");
  assert(indexOf(line) === index, "a line's place in the sequence is known");
  toggleBits(REPLAYED_LINES + trackOffset(line), 1 << line);
  for (let steps = -LINE_REACH; steps <= LINE_REACH; steps++) {
    const other = shifted(line, steps);
    if (has(REPLAYED_OPEN, other)) toggleBits(REPLAYED_OPEN + trackOffset(other), 1 << other);
  }
  let dots = 0;
  for (let steps = 0; steps < LINE_LENGTH; steps++) {
    if (has(REPLAYED_DOTS, shifted(line, steps))) continue;
    toggleDotIn(REPLAYED_DOTS, cellAlong(line, steps), 1);
    dots++;
  }
  return dots;
}

function auditFinished(): void {
  for (let track: u32 = 0; track < TRACKS; track++) {
    for (let line = track * 64; line < track * 64 + 32; line++) {
      assert(!has(REPLAYED_OPEN, line) || popcnt(gapsIn(REPLAYED_DOTS, line)) > 1, "a finished game has no legal move");
    }
  }
}
