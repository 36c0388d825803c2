// The debug build's audit: what is kept up to date change by change is counted again from the tracks.
import { auditEmpty } from "../audit";
import { CELLS, cellAlong, TRACKS } from "../board";
import { auditPacking, PACKED, SHAPE } from "../plus/shape/packing";
import { shapeDots } from "./change";
import { packedLines, TAG_SUMS, tagOf } from "./peel";

const REST: usize = DEBUG ? memory.data(<i32>CELLS * 2, 64) : 0;

export function auditShape(): void {
  auditPacking();
  memory.copy(REST, TAG_SUMS, CELLS * 2);
  let dots = 0;
  let lines = 0;
  for (let track: u32 = 0; track < TRACKS; track++) {
    dots += popcnt(load<u32>(<usize>track * 4, SHAPE));
    for (let starts = load<u32>(<usize>track * 4, PACKED); starts !== 0; starts &= starts - 1, lines++) {
      const line = track * 64 + ctz(starts);
      for (let steps: u32 = 0; steps < <u32>LINE_LENGTH; steps++) {
        const at = REST + <usize>cellAlong(line, steps) * 2;
        store<u16>(at, load<u16>(at) - tagOf(line));
      }
    }
  }
  assert(dots === 4 * shapeDots && lines === packedLines, "the counts are those of the shape");
  auditEmpty(REST, CELLS * 2, "a cell's sum is that of its lines");
}
