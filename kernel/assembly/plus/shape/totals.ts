// The running totals of the rounds, and what their credit costs. All costs are in units of the temperature.
import { MAX_MOVES } from "../../game";
import { gainOf, MAX_ROUNDS, roundAt, roundCount, sizeOf } from "./rounds";

/** Credit that is spent before this many dots costs more: a shape that forgets the cross cannot find its way back. */
const OPENING_DOTS: u32 = 35;
const OPENING_WEIGHT: f32 = 3;

/** By how much each credit in hand divides the cost of spending one. */
const THRIFT: f64 = 3;

/** The cost of a round, by the credit that it begins with, plus `MAX_MOVES`. */
const PRICES = memory.data(<i32>MAX_MOVES * 8, 64);

// After each round: the dots that have been put, the credit and the cost.
const TOTALS = memory.data(<i32>MAX_ROUNDS * 16, 64);

/** Each missing credit costs `debtCost`. `scarcityCost` does too, and fades as the credit grows, which guides the walk. */
export function setPrices(scarcityCost: f64, debtCost: f64): void {
  for (let index: u32 = 0; index < 2 * MAX_MOVES; index++) {
    const lacking = <f64>MAX_MOVES + 1 - <f64>index;
    const scarcity = Math.log1p(THRIFT ** (lacking - 0.5)) / Math.log(THRIFT);
    store<f32>(<usize>index * 4, <f32>(scarcityCost * scarcity + debtCost * max(lacking, 0)), PRICES);
  }
  addUpFrom(1);
}

/** The cost of the round at a place, given the dots and the credit before it. */
export function priceOf(place: u32, dots: u32, credit: i32): f32 {
  if (place === 1) return 0;
  return load<f32>(<usize>(credit + MAX_MOVES) * 4, PRICES) * (dots < OPENING_DOTS ? OPENING_WEIGHT : 1);
}

export function addUpFrom(first: u32): void {
  let dots = dotsAfter(first - 1);
  let credit = creditAfter(first - 1);
  let cost = costAfter(first - 1);
  for (let place = first; place < roundCount; place++) {
    cost += priceOf(place, dots, credit);
    dots += sizeOf(roundAt(place));
    credit += gainOf(roundAt(place));
    store<u32>(<usize>place * 16, dots, TOTALS);
    store<i32>(<usize>place * 16, credit, TOTALS + 4);
    store<f32>(<usize>place * 16, cost, TOTALS + 8);
  }
}

export function dotsAfter(place: u32): u32 {
  return load<u32>(<usize>place * 16, TOTALS);
}

export function creditAfter(place: u32): i32 {
  return load<i32>(<usize>place * 16, TOTALS + 4);
}

export function costAfter(place: u32): f32 {
  return load<f32>(<usize>place * 16, TOTALS + 8);
}

/** The place of the last round before the first debt. */
export function lastBeforeDebt(): u32 {
  let place: u32 = 1;
  while (place < roundCount - 1 && creditAfter(place) > 0) place++;
  return place;
}

/** The lines that can be drawn before the first debt. */
export function playableLines(): u32 {
  const place = lastBeforeDebt();
  return dotsAfter(place) + creditAfter(place);
}
