import type { Language } from "../../text/language.ts";
import type { Wording } from "../strategy.ts";

export interface ProofStanding {
  readonly score: number;
  readonly proof: {
    readonly backwards: boolean;
    readonly from: number | null;
    readonly next: number | null;
    readonly reordered: boolean;
  };
}

export const proofWords: Record<Language, Wording<ProofStanding>> = {
  en: {
    name: "proof",
    claim({ score, proof: { from, reordered } }) {
      if (from === null) return undefined;
      const order = reordered ? ", in the order of the report" : "";
      return `Nothing beats ${score} from ${from > 0 ? `move ${from}${order}` : "the start"}.`;
    },
    remarks: ({ proof: { backwards, next } }) => (backwards && next !== null ? [`The next goal is move ${next}.`] : []),
  },
  pl: {
    name: "dowód",
    claim({ score, proof: { from, reordered } }) {
      if (from === null) return undefined;
      const order = reordered ? " (w kolejności z raportu)" : "";
      return `Od ${from > 0 ? `ruchu ${from}${order}` : "początku"} nie da się pobić wyniku ${score}.`;
    },
    remarks: ({ proof: { backwards, next } }) => (backwards && next !== null ? [`Następny cel to ruch ${next}.`] : []),
  },
};
