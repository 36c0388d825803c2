// A shape is a set of dots with lines packed into it, in no order. A run of 4k + 1 to 4k + 4 dots on a track holds k lines.
// The annealing of free starts, in `../../anneal`, uses this too.
import {
  Cell,
  columnOf,
  LINE_MASK,
  Line,
  rowOf,
  spanFits,
  TRACK_SET_BYTES,
  TRACKS,
  trackOffset,
  unionOfTracks,
  xOf,
  yOf,
} from "../../board";
import { randomBelow } from "../../chance";
import { LOOK_BACK } from "../../lines";
import { gapsIn, has, shifted } from "../tracks";

/** For each track, the dots of the shape, those of the start among them. */
export const SHAPE = memory.data(<i32>TRACK_SET_BYTES, 64);

/** For each track, the starts of the packed lines. No two overlap. */
export const PACKED = memory.data(<i32>TRACK_SET_BYTES, 64);

/** The starts of lines that lie end to end are this far apart. */
const STRIDE: u32 = LINE_LENGTH - 1;
const END_TO_END: u32 = 0x11111111;

/** The starts of the lines that lie wholly on these dots. */
export function fullStarts(dots: u32): u32 {
  const pairs = dots & rotr<u32>(dots, 1);
  return pairs & rotr<u32>(pairs, 2) & rotr<u32>(dots, 4);
}

/** The starts of the lines that would fit among these. */
export function roomAmong(starts: u32, dots: u32): u32 {
  const pairs = starts | rotl<u32>(starts, 1);
  const overlapping = pairs | rotl<u32>(pairs, 2);
  return fullStarts(dots) & ~(overlapping | rotr<u32>(overlapping, LINE_REACH));
}

/** Adds one line that fits among these, if there is room for any. */
export function withOneMore(starts: u32, dots: u32): u32 {
  const room = roomAmong(starts, dots);
  return starts | (room & (0 - room));
}

/**
 * The starts on a point's track once its dot has been added or removed. With `mayPush` the lines move along the track
 * if the run then holds more of them.
 */
export function repacked(point: Line, mayPush: bool): u32 {
  const dots = load<u32>(trackOffset(point), SHAPE) ^ (1 << point);
  const starts = load<u32>(trackOffset(point), PACKED);
  const isAdded = ((dots >> point) & 1) !== 0;
  const through = rotl<u32>(LINE_MASK, point - LOOK_BACK);
  if (!mayPush) return isAdded ? withOneMore(starts, dots) : starts & ~through;
  if (!isAdded && (starts & through) === 0) return starts;

  // From here on, positions count from the first dot of the run that has the point.
  const before = clz(~rotr<u32>(dots, point));
  const after = ctz(~rotr<u32>(dots, point + 1));
  const run: u32 = (2 << (before + after)) - 1;
  const turned = rotr<u32>(starts, point - before);
  const packed = isAdded ? filled(turned & run, before + after) : parted(turned & run, before, after);
  return rotl<u32>((turned & ~run) | packed, point - before);
}

/** As many lines as a run of so many steps holds: these, if they are enough. */
function filled(starts: u32, steps: u32): u32 {
  const lines = steps / STRIDE;
  if (popcnt(starts) === lines) return starts;
  return (END_TO_END & ((1 << (lines * STRIDE)) - 1)) << randomBelow((steps % STRIDE) + 1);
}

/** Pushes lines away from a hole at the position `before`, and keeps those that fit on either side. */
function parted(starts: u32, before: u32, after: u32): u32 {
  let kept: u32 = 0;
  let rest = starts & ((1 << before) - 1);
  for (let left = min(popcnt(rest), linesOn(before)); left > 0; left--, rest &= rest - 1) {
    kept |= 1 << min(ctz(rest), before - 1 - left * STRIDE);
  }
  rest = starts & ~(((1 << before) - 1) >> LINE_REACH);
  for (let left = min(popcnt(rest), linesOn(after)); left > 0; left--) {
    const last = 31 - clz(rest);
    rest ^= 1 << last;
    kept |= 1 << max(last, before + 1 + (left - 1) * STRIDE);
  }
  return kept;
}

export function linesOn(dots: u32): u32 {
  return (max(dots, 1) - 1) / STRIDE;
}

/** Moves a line one step along its track, with those that it touches on that side. The result may leave the dots. */
export function slid(starts: u32, start: u32, step: i32): u32 {
  let moving: u32 = 0;
  for (let at = start; (starts >> at) & 1; at += step * STRIDE) moving |= 1 << at;
  return (starts & ~moving) | rotl<u32>(moving, step);
}

/** The dots of a track beside an empty point, and the empty points beside a dot. */
export function rimOf(dots: u32): u32 {
  return (dots ^ rotl<u32>(dots, 1)) | (dots ^ rotr<u32>(dots, 1));
}

/** Whether the shape would fit the board with this dot. */
export function hasRoomFor(cell: Cell): bool {
  const row = load<u32>(<usize>rowOf(yOf(cell)) * 4, SHAPE);
  if (row !== 0 && load<u32>(<usize>columnOf(xOf(cell)) * 4, SHAPE) !== 0) return true;
  const columns = unionOfTracks(SHAPE, rowOf(0)) | (1 << xOf(cell));
  return spanFits(columns, unionOfTracks(SHAPE, columnOf(0)) | (1 << yOf(cell)));
}

export function randomBitOf(bits: u32): u32 {
  let rest = bits;
  for (let skipped = randomBelow(popcnt(bits)); skipped > 0; skipped--) rest &= rest - 1;
  return ctz(rest);
}

/** For the debug build. */
export function auditPacking(): void {
  for (let track: u32 = 0; track < TRACKS; track++) {
    for (let starts = load<u32>(<usize>track * 4, PACKED); starts !== 0; starts &= starts - 1) {
      const line = track * 64 + ctz(starts);
      assert(gapsIn(SHAPE, line) === 0, "a packed line lies on the shape");
      for (let steps = 1; steps <= LINE_REACH; steps++) assert(!has(PACKED, shifted(line, steps)), "no two overlap");
    }
  }
}
