import type { Language } from "../../text/language.ts";
import type { Wording } from "../strategy.ts";

export interface ProofStanding {
  readonly score: number;
  readonly proof: { readonly backwards: boolean; readonly from: number | null; readonly next: number | null };
}

export const proofWords: Record<Language, Wording<ProofStanding>> = {
  en: {
    name: "proof",
    claim: ({ score, proof: { from } }) =>
      from === null ? undefined : `Nothing beats ${score} from ${from > 0 ? `move ${from}` : "the start"}.`,
    remarks: ({ proof: { backwards, next } }) => (backwards && next !== null ? [`The next goal is move ${next}.`] : []),
  },
  pl: {
    name: "dowód",
    claim: ({ score, proof: { from } }) =>
      from === null ? undefined : `Od ${from > 0 ? `ruchu ${from}` : "początku"} nie da się pobić wyniku ${score}.`,
    remarks: ({ proof: { backwards, next } }) => (backwards && next !== null ? [`Następny cel to ruch ${next}.`] : []),
  },
};
