// A common agenda has thousands of lemmas, one for each way in which the board around it can lie, and a bucket holds
// sixteen. So such an agenda gets a pattern, which is the facts of one of its lemmas, and its lemmas are filed by
// which of those facts are broken. Like the rest of the key, that only says where to look.
import { BROKEN, copySet, FactSet, setBytes } from "./facts";

const PATTERN_BYTES: usize = 128;

/** A pattern leaves out the facts beyond these bytes. */
const KEY_AT: usize = 112;
/** Agendas that share a place vote, so that the commonest keeps it (Boyer and Moore's majority). */
const VOTES_AT: usize = 116;
const MOST_VOTES: u32 = 256;

const MIXER: u64 = 0x9e3779b97f4a7c15;

let patterns: usize = 0;
let patternMask: u32 = 0;

/** `bytes` is a power of two. */
export function beginPatterns(begin: usize, bytes: usize): void {
  patterns = begin;
  patternMask = <u32>(bytes / PATTERN_BYTES) - 1;
  memory.fill(begin, 0, bytes);
}

function patternOf(agendaKey: u32): FactSet {
  return patterns + <usize>(agendaKey & patternMask) * PATTERN_BYTES;
}

/** The key of an agenda on the board as it is. */
export function keyOnBoard(agendaKey: u32): u32 {
  const pattern = patternOf(agendaKey);
  if (load<u32>(pattern, KEY_AT) !== agendaKey) return agendaKey;
  let key = <u64>agendaKey * MIXER;
  // Facts that are numbered later must not change the key, and add zeros.
  let weight = MIXER;
  for (let at: usize = 0; at < min(setBytes, KEY_AT); at += 8, weight *= MIXER) {
    const broken = load<u64>(pattern + at) & load<u64>(at, BROKEN);
    key += (broken ^ (broken >> 29)) * weight;
  }
  return <u32>(((key ^ (key >> 32)) * MIXER) >> 32);
}

/** An agenda has a new lemma, with these facts. */
export function vote(agendaKey: u32, facts: FactSet): void {
  const pattern = patternOf(agendaKey);
  const votes = load<u32>(pattern, VOTES_AT);
  if (load<u32>(pattern, KEY_AT) === agendaKey) store<u32>(pattern, min(votes + 1, MOST_VOTES), VOTES_AT);
  else if (votes > 0) store<u32>(pattern, votes - 1, VOTES_AT);
  else {
    store<u32>(pattern, agendaKey, KEY_AT);
    copySet(pattern, facts, min(setBytes, KEY_AT));
  }
}
