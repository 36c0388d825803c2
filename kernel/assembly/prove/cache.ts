// The lemmas of finished nodes, found by their agendas. A hit is checked in full, so no hash is ever trusted.
// An entry is a lemma followed by its agenda's lines. Entries lie in rings, where the newest overwrite the oldest.
import { reserve } from "../tally";
import { ITEM_BYTES, lineAt } from "./agenda";
import { BROKEN, brokenFactOf, copySet, Fact, hasFact, NO_FACT, setBytes } from "./facts";
import { ageOf, boundOf, FACTS_AT, factsOf, Lemma, setStoredSetBytes, storedSetBytes } from "./lemma";

export const NO_LEMMA: Lemma = 0;

const LINE_COUNT_AT: usize = 6;
/** How many lemmas its ring had taken before it. */
const SERIAL_AT: usize = 12;
const UNIT_BYTES: usize = 16;

// A bucket has 16 slots, the newest first. Each has a tag from the agenda's key, the fact that last spoke against its
// entry, and the entry's place. That fact is mostly still false, which saves a visit to the entry's cold memory.
const SLOTS: u32 = 16;
const TAGS_AT: usize = 0;
const OBJECTIONS_AT: usize = 32;
const PLACES_AT: usize = 64;
const BUCKET_BYTES: usize = 128;

/** The buckets get this part of the memory, at most. */
const BUCKETS_PART: usize = 7;

// A place is a ring in the lowest bits, and above them a count of all the units ever written to it.
const RING_BITS: u32 = 2;
const RINGS: u32 = 3;
const LAST_UNIT: u32 = 1 << 29;
const WRITTEN = memory.data(<i32>RINGS * 4, 16);
const SERIALS = memory.data(<i32>RINGS * 4, 16);

/** A certificate's checker keeps this many lemmas of each ring. */
const REACH: u32 = 1 << 20;

/** An entry may overhang its ring's end by its own length, which is less than this. */
const OVERHANG_BYTES: usize = 1 << 14;

/** The fewest splits behind a lemma in the second ring, and in the third. A certificate's checker counts the same. */
const MIDDLING_SPLITS: u32 = 8;
const MANY_SPLITS: u32 = 128;

/** What a certificate calls the lemma that was found last. */
export let foundName: u32 = 0;

let buckets: usize = 0;
let bucketMask: u32 = 0;
let rings: usize = 0;
let ringUnits: u32 = 0;

/** Empties the cache, and gives it up to `bytes` from the address `begin`. */
export function beginCache(begin: usize, bytes: usize): void {
  const bucketBytes = floorToPowerOfTwo(bytes / BUCKETS_PART);
  buckets = begin;
  bucketMask = <u32>(bucketBytes / BUCKET_BYTES) - 1;
  rings = begin + bucketBytes;
  ringUnits = <u32>(floorToPowerOfTwo((bytes - bucketBytes) / RINGS) / UNIT_BYTES);
  reserve(ringAt(RINGS));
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
  return place & ((1 << RING_BITS) - 1);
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
export function findLemma(key: u32, begin: usize, end: usize, youngest: Fact, room: i32): Lemma {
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
      swapSlots(bucket, slot, slot >> 1);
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

function swapSlots(bucket: usize, one: usize, other: usize): void {
  swap<u16>(bucket + TAGS_AT + one * 2, bucket + TAGS_AT + other * 2);
  swap<u16>(bucket + OBJECTIONS_AT + one * 2, bucket + OBJECTIONS_AT + other * 2);
  swap<u32>(bucket + PLACES_AT + one * 4, bucket + PLACES_AT + other * 4);
}

function swap<Value>(one: usize, other: usize): void {
  const value = load<Value>(one);
  store<Value>(one, load<Value>(other));
  store<Value>(other, value);
}

/** `splits` is the number that the lemma took, its own included. Dear lemmas are rare, so in a ring of their own they last. */
export function keepLemma(key: u32, begin: usize, end: usize, lemma: Lemma, splits: u32): void {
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

  const bucket = bucketOf(key);
  pushFront<u16>(bucket + TAGS_AT, tagOf(key));
  pushFront<u16>(bucket + OBJECTIONS_AT, <u16>NO_FACT);
  pushFront<u32>(bucket + PLACES_AT, place);
}

/** Moves one field of each slot to the next slot, and gives the first a new value. */
function pushFront<Value>(fields: usize, value: Value): void {
  const first = v128.load(fields);
  for (let at = fields + SLOTS * sizeof<Value>() - 16; at > fields; at -= 16)
    v128.store(at, v128.load(at - sizeof<Value>()));
  v128.store(fields + sizeof<Value>(), first);
  store<Value>(fields, value);
}
