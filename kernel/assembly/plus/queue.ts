// The lines that cost no credit: those that are open and lack one dot at most. A replay draws them first, which can
// never hurt the intended game.
import { Cell, DOTS, Line, OPEN, TRACKS, trackOffset } from "../board";
import { appendLines, firstStart, LIST_BYTES, ONE_SHORT, WINDOWS } from "../lines";
import { COMPATIBLE } from "./intended";
import { lineFrom } from "./tracks";

/** Lines of 16 bits, whose carry bit may be set. Each comes once by a scan and once by a new dot, at most. */
export const QUEUE = memory.data(<i32>LIST_BYTES * 2, 64);

/** Puts a dot on the board, queues the compatible lines that it leaves one dot short, and returns the queue's end. */
export function putDot(end: usize, cell: Cell): usize {
  const afterTwo = putOnTrack(putOnTrack(end, lineFrom(cell, 0)), lineFrom(cell, 1));
  return putOnTrack(putOnTrack(afterTwo, lineFrom(cell, 2)), lineFrom(cell, 3));
}

function putOnTrack(end: usize, point: Line): usize {
  const track = trackOffset(point);
  const first = firstStart(point & 31);
  const dots = load<u32>(track, DOTS) | (1 << point);
  store<u32>(track, dots, DOTS);
  const wanted = rotr<u32>(load<u32>(track, OPEN) & load<u32>(track, COMPATIBLE), first);
  const lines = load<u8>(<usize>(rotr<u32>(dots, first) & (WINDOWS - 1)), ONE_SHORT) & wanted;
  return appendLines(end, point >> 6, first, lines);
}

const FOUND = memory.data(<i32>TRACKS * 4, 64);

/** Fills the queue with the lines of this set of starts that cost nothing, and returns its end. */
export function queueAll(starts: usize): usize {
  let end = QUEUE;
  for (let firstTrack: u32 = 0; firstTrack < TRACKS; firstTrack += 64) {
    for (let tracks = scanTracks(starts, firstTrack); tracks !== 0; tracks &= tracks - 1) {
      const track = firstTrack + <u32>ctz(tracks);
      end = queueStarts(end, track, load<u32>(<usize>track * 4, FOUND));
    }
  }
  return end;
}

/** Queues the compatible lines that cost nothing on the track of this line. */
export function queueTrackOf(end: usize, line: Line): usize {
  const track = trackOffset(line);
  const costless = i32x4.extract_lane(lackOneAtMost(v128.load32_zero(track, DOTS)), 0);
  return queueStarts(end, line >> 6, costless & load<u32>(track, OPEN) & load<u32>(track, COMPATIBLE));
}

function queueStarts(from: usize, track: u32, starts: u32): usize {
  let end = from;
  for (let rest = starts; rest !== 0; rest &= rest - 1, end += 2) store<u16>(end, track * 64 + ctz(rest));
  return end;
}

/** Fills `FOUND` for 64 tracks, and returns one bit for each that has a line. */
function scanTracks(starts: usize, firstTrack: u32): u64 {
  let emptyTracks: u64 = 0;
  for (let index: u32 = 0; index < 64; index += 4) {
    const at = <usize>(firstTrack + index) * 4;
    const found = v128.and(lackOneAtMost(v128.load(at, DOTS)), v128.and(v128.load(at, OPEN), v128.load(starts + at)));
    v128.store(at, found, FOUND);
    emptyTracks |= (<u64>i32x4.bitmask(i32x4.eq(found, i32x4.splat(0)))) << index;
  }
  return ~emptyTracks;
}

function lackOneAtMost(dots: v128): v128 {
  const second = rotateLanes(dots, 1);
  const both = v128.and(dots, second);
  const either = v128.or(dots, second);
  const bothOfNext = rotateLanes(both, 2);
  const threeOfFour = v128.or(v128.and(both, rotateLanes(either, 2)), v128.and(either, bothOfNext));
  return v128.or(v128.and(both, bothOfNext), v128.and(threeOfFour, rotateLanes(dots, 4)));
}

/** As in `../lines.ts`. The compiler warns of any exported function that takes a vector. */
function rotateLanes(tracks: v128, steps: i32): v128 {
  return v128.or(i32x4.shr_u(tracks, steps), i32x4.shl(tracks, 32 - steps));
}
