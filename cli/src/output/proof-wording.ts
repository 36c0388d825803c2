import type { HuntView } from "@krechy/shared";

/** What a proof has settled so far, if anything. */
export function describeProof({ proof, score, confirmed }: HuntView): string[] {
  if (!proof || proof.from === null) return [];
  return [
    `Nothing beats ${score} from ${proof.from > 0 ? `move ${proof.from}` : "the start"}${confirmed ? "" : " (unconfirmed)"}.`,
  ];
}

/** Says what the estimate of a backward proof is about. */
export function describeNextGoal({ proof }: HuntView): string[] {
  return proof?.backwards && proof.next !== null ? [`The next goal is move ${proof.next}.`] : [];
}
