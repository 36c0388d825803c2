// The lemmas of finished nodes, found by their agendas and boards. A hit is checked in full, so no hash is ever trusted.
// An entry is a lemma followed by its agenda's lines. Entries lie in rings, where the newest overwrite the oldest.
import { reserve } from "../tally";
import { ITEM_BYTES, lineAt } from "./agenda";
import { BROKEN, brokenFactOf, copySet, Fact, hasFact, NO_FACT, setBytes } from "./facts";
import { ageOf, boundOf, FACTS_AT, factsOf, Lemma, setStoredSetBytes, storedSetBytes } from "./lemma";
import { beginPatterns, keyOnBoard, vote } from "./patterns";

export const NO_LEMMA: Lemma = 0;

const LINE_COUNT_AT: usize = 6;
/** How many lemmas its ring had taken before it. */
const SERIAL_AT: usize = 12;
const UNIT_BYTES: usize = 16;

// A bucket has 16 slots. Each has a tag from the agenda's key, the fact that last spoke against its
// entry, and the entry's place. That fact is mostly still false, which saves a visit to the entry's cold memory.
const SLOTS: u32 = 16;
const TAGS_AT: usize = 0;
const OBJECTIONS_AT: usize = 32;
const PLACES_AT: usize = 64;
const BUCKET_BYTES: usize = 128;

/** The buckets get this part of the memory, at most. */
const BUCKETS_PART: usize = 7;
/** The patterns get this part of what the buckets have. */
const PATTERNS_PART: usize = 16;

// A place is a ring in the lowest bits, and above them a count of all the units ever written to it.
const RING_BITS: u32 = 2;
const RING_MASK: u32 = (1 << RING_BITS) - 1;
const RINGS: u32 = 3;
const LAST_UNIT: u32 = 1 << 29;
/** One vector, with a lane for each ring. */
const WRITTEN = memory.data(4 * 4, 16);
const SERIALS = memory.data(<i32>RINGS * 4, 16);

/** A certificate's checker keeps this many lemmas of each ring. */
const REACH: u32 = 1 << 20;

/** An entry may overhang its ring's end by its own length, which is less than this. */
const OVERHANG_BYTES: usize = 1 << 14;

/** The fewest splits behind a lemma in the second ring, and in the third. A certificate's checker counts the same. */
const MIDDLING_SPLITS: u32 = 4;
const MANY_SPLITS: u32 = 64;

/** What a certificate calls the lemma that was found last. */
export let foundName: u32 = 0;

let buckets: usize = 0;
let bucketMask: u32 = 0;
let rings: usize = 0;
let ringUnits: u32 = 0;

/** Empties the cache, and gives it up to `bytes` from the address `begin`. */
export function beginCache(begin: usize, bytes: usize): void {
  const bucketBytes = floorToPowerOfTwo(bytes / BUCKETS_PART);
  const patternBytes = bucketBytes / PATTERNS_PART;
  buckets = begin + patternBytes;
  bucketMask = <u32>(bucketBytes / BUCKET_BYTES) - 1;
  rings = buckets + bucketBytes;
  ringUnits = <u32>(floorToPowerOfTwo((begin + bytes - rings) / RINGS) / UNIT_BYTES);
  reserve(ringAt(RINGS));
  beginPatterns(begin, patternBytes);
  memory.fill(SERIALS, 0, RINGS * 4);
  emptyCache();
}

function floorToPowerOfTwo(value: usize): usize {
  return (<usize>1) << (31 - clz(value));
}

/** An empty slot has place 0, which counts as long overwritten. */
function emptyCache(): void {
  memory.fill(buckets, 0, rings - buckets);
  for (let ring: u32 = 0; ring < RINGS; ring++) store<u32>(<usize>ring * 4, 2 * ringUnits, WRITTEN);
}

function ringAt(ring: u32): usize {
  return rings + <usize>ring * (<usize>ringUnits * UNIT_BYTES + OVERHANG_BYTES);
}

function ringOf(place: u32): u32 {
  return place & RING_MASK;
}

function entryAt(place: u32): Lemma {
  return ringAt(ringOf(place)) + <usize>((place >> RING_BITS) & (ringUnits - 1)) * UNIT_BYTES;
}

function isOverwritten(place: u32): bool {
  return load<u32>(<usize>ringOf(place) * 4, WRITTEN) - (place >> RING_BITS) > ringUnits;
}

function bucketOf(key: u32): usize {
  return buckets + <usize>(key & bucketMask) * BUCKET_BYTES;
}

function tagOf(key: u32): u16 {
  return <u16>(key >> 16);
}

/** A lemma of at most `room` moves that holds for this agenda, on a board whose youngest dot has the fact `youngest`. */
export function findLemma(agendaKey: u32, begin: usize, end: usize, youngest: Fact, room: i32): Lemma {
  const key = keyOnBoard(agendaKey);
  const bucket = bucketOf(key);
  const tag = i16x8.splat(tagOf(key));
  const tagged = i8x16.narrow_i16x8_s(
    i16x8.eq(v128.load(bucket, TAGS_AT), tag),
    i16x8.eq(v128.load(bucket, TAGS_AT + 16), tag),
  );
  for (let slots = i8x16.bitmask(tagged); slots !== 0; slots &= slots - 1) {
    const slot = <usize>ctz(slots);
    if (hasFact(BROKEN, load<u16>(bucket + slot * 2, OBJECTIONS_AT))) continue;
    const place = load<u32>(bucket + slot * 4, PLACES_AT);
    if (isOverwritten(place)) continue;
    const entry = entryAt(place);
    const objection = youngest >= ageOf(entry) ? youngest : brokenFactOf(factsOf(entry), storedSetBytes(entry));
    if (objection !== NO_FACT) {
      store<u16>(bucket + slot * 2, objection, OBJECTIONS_AT);
    } else if (<i32>boundOf(entry) <= room && hasAgenda(entry, begin, end)) {
      const later = load<u32>(<usize>ringOf(place) * 4, SERIALS) - load<u32>(entry, SERIAL_AT) - 1;
      if (later >= REACH) continue;
      foundName = later * RINGS + ringOf(place);
      return entry;
    }
  }
  return NO_LEMMA;
}

function hasAgenda(entry: Lemma, begin: usize, end: usize): bool {
  if (<usize>load<u16>(entry, LINE_COUNT_AT) * ITEM_BYTES !== end - begin) return false;
  let line = factsOf(entry) + storedSetBytes(entry);
  for (let item = begin; item < end; item += ITEM_BYTES, line += 2) if (load<u16>(line) !== lineAt(item)) return false;
  return true;
}

/** `splits` is the number that the lemma took, its own included. Dear lemmas are rare, so in a ring of their own they last. */
export function keepLemma(agendaKey: u32, begin: usize, end: usize, lemma: Lemma, splits: u32): void {
  const ring = u32(splits >= MIDDLING_SPLITS) + u32(splits >= MANY_SPLITS);
  if (load<u32>(<usize>ring * 4, WRITTEN) > LAST_UNIT) emptyCache();
  const written = load<u32>(<usize>ring * 4, WRITTEN);
  const place = (written << RING_BITS) | ring;
  const entry = entryAt(place);
  copySet(entry, lemma, FACTS_AT + setBytes);
  setStoredSetBytes(entry, setBytes);
  const serial = load<u32>(<usize>ring * 4, SERIALS);
  store<u32>(entry, serial, SERIAL_AT);
  store<u32>(<usize>ring * 4, serial + 1, SERIALS);
  store<u16>(entry, <u16>((end - begin) / ITEM_BYTES), LINE_COUNT_AT);
  let line = factsOf(entry) + setBytes;
  for (let item = begin; item < end; item += ITEM_BYTES, line += 2) store<u16>(line, lineAt(item));
  store<u32>(<usize>ring * 4, written + <u32>((line - entry + UNIT_BYTES - 1) / UNIT_BYTES), WRITTEN);

  vote(agendaKey, factsOf(lemma));
  const key = keyOnBoard(agendaKey);
  const bucket = bucketOf(key);
  const slot = oldestSlot(bucket);
  store<u16>(bucket + slot * 2, tagOf(key), TAGS_AT);
  store<u16>(bucket + slot * 2, NO_FACT, OBJECTIONS_AT);
  store<u32>(bucket + slot * 4, place, PLACES_AT);
}

/** The slot whose entry its ring has gone furthest past. So a flood of cheap lemmas does not push out the dear ones. */
function oldestSlot(bucket: usize): usize {
  let slots = i32x4(0, 1, 2, 3);
  let oldest = i32x4.splat(0);
  for (let at: usize = 0; at < SLOTS * 4; at += 16, slots = i32x4.add(slots, i32x4.splat(4))) {
    const places = v128.load(bucket + at, PLACES_AT);
    const rings = v128.and(places, i32x4.splat(RING_MASK));
    // The four bytes of each place's ring in `WRITTEN`.
    const bytes = i32x4.add(i32x4.mul(rings, i32x4.splat(0x04040404)), i32x4.splat(0x03020100));
    const ages = i32x4.sub(i8x16.swizzle(v128.load(WRITTEN), bytes), i32x4.shr_u(places, RING_BITS));
    // The slot takes the place of its age's lowest bits.
    oldest = i32x4.max_u(oldest, v128.or(v128.andnot(ages, i32x4.splat(SLOTS - 1)), slots));
  }
  oldest = i32x4.max_u(oldest, i32x4.shuffle(oldest, oldest, 2, 3, 0, 1));
  return <usize>(max<u32>(i32x4.extract_lane(oldest, 0), i32x4.extract_lane(oldest, 1)) & (SLOTS - 1));
}
