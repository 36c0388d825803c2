// The intended lines are those that the game is meant to have. No two overlap. A replay draws them as it reaches them.
import { CONFLICT_MASK, copyTracks, Line, TRACK_SET_BYTES, trackOffset } from "../board";
import { NO_LINE, shifted } from "./tracks";
import { isSymmetric, twinOfLine } from "./twins";

/** For each track, the starts of the intended lines. */
export const INTENDED = memory.data(<i32>TRACK_SET_BYTES, 64);

/** For each track, the starts of the intended lines, and of those that overlap none. */
export const COMPATIBLE = memory.data(<i32>TRACK_SET_BYTES, 64);

const KEPT_INTENDED = memory.data(<i32>TRACK_SET_BYTES, 64);
const KEPT_COMPATIBLE = memory.data(<i32>TRACK_SET_BYTES, 64);

export function clearIntended(): void {
  memory.fill(INTENDED, 0, TRACK_SET_BYTES);
  memory.fill(COMPATIBLE, 0xff, TRACK_SET_BYTES);
}

export function keepIntended(): void {
  copyTracks(KEPT_INTENDED, INTENDED);
  copyTracks(KEPT_COMPATIBLE, COMPATIBLE);
}

export function revertIntended(): void {
  copyTracks(INTENDED, KEPT_INTENDED);
  copyTracks(COMPATIBLE, KEPT_COMPATIBLE);
}

/** Makes a line intended or rubs it out, with its twin. */
export function flipLine(line: Line): void {
  flipOne(line);
  if (isSymmetric) flipOne(twinOfLine(line));
}

function flipOne(line: Line): void {
  const track = trackOffset(line);
  const starts = load<u32>(track, INTENDED) ^ (1 << line);
  const upToOneBefore = starts | rotr<u32>(starts, 1);
  const upToThreeBefore = upToOneBefore | rotr<u32>(upToOneBefore, 2);
  store<u32>(track, starts, INTENDED);
  store<u32>(track, starts | ~(upToThreeBefore | rotl<u32>(upToThreeBefore, 3)), COMPATIBLE);
}

/** An intended line that overlaps this one, or `NO_LINE`. There may be two. */
export function rivalOf(line: Line): Line {
  const near = rotr<u32>(load<u32>(trackOffset(line), INTENDED), line - LINE_REACH) & CONFLICT_MASK;
  return near === 0 ? NO_LINE : shifted(line, ctz(near) - LINE_REACH);
}
