// The debug build's audit: the rounds are put again from the base, and their lines are counted on the whole board.
import { auditTracks } from "../../audit";
import { BASE_DOTS, copyTracks, TRACK_SET_BYTES, TRACKS, toggleDotIn } from "../../board";
import { gapsIn, has, lineFrom } from "../tracks";
import { auditPacking, PACKED, SHAPE } from "./packing";
import { dotAt, placeOf, roundAt, roundCount, sizeOf } from "./rounds";
import { creditAfter, dotsAfter } from "./totals";

const REPLAYED: usize = DEBUG ? memory.data(<i32>TRACK_SET_BYTES, 64) : 0;

export function auditShape(): void {
  copyTracks(REPLAYED, BASE_DOTS);
  let dots: u32 = 0;
  for (let place: u32 = 1; place < roundCount; place++) {
    const round = roundAt(place);
    const linesBefore = linesLacking(0);
    for (let index: u32 = 0; index < sizeOf(round); index++, dots++) {
      const cell = dotAt(round, index);
      assert(!has(REPLAYED, lineFrom(cell, 0)) && placeOf(cell) === place, "a dot is put once, and knows its round");
      toggleDotIn(REPLAYED, cell, 1);
    }
    assert(linesLacking(0) - linesBefore + u32(place > 1) >= sizeOf(round), "a round spends one credit at most");
    assert(linesLacking(1) === 0, "a round puts every dot that completes a line");
    assert(dotsAfter(place) === dots && creditAfter(place) === <i32>(linesLacking(0) - dots), "the totals are right");
    auditTracks(round, REPLAYED, "a round keeps its board");
  }
  auditTracks(SHAPE, REPLAYED, "the rounds put the dots of the shape");
  auditPacking();
}

function linesLacking(dots: u32): u32 {
  let lines: u32 = 0;
  for (let track: u32 = 0; track < TRACKS; track++) {
    for (let starts = load<u32>(<usize>track * 4, PACKED); starts !== 0; starts &= starts - 1) {
      lines += u32(popcnt(gapsIn(REPLAYED, track * 64 + ctz(starts))) === dots);
    }
  }
  return lines;
}
