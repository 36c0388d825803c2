/** What a proof has settled, and its certificate of that. */
import type { Planned, Storage } from "../../planning/planner.ts";
import type { Game } from "../../rules/game.ts";
import { certificateHead } from "./certificate.ts";
import { fixedGame, latestFloor, memorySchema, NO_MEMORY, orderedGame, type ProofMemory } from "./memory.ts";
import { classesOf, outlineOfRoots, outlineOfRounds } from "./rounds.ts";

type Hunt = Planned<"prove">;

export function recall(storage: Storage, { id }: Planned): ProofMemory {
  return storage.memory(memorySchema).read(id) ?? NO_MEMORY;
}

/** The fewest fixed moves that leave no game in any part that is not covered. */
export function provenFrom(storage: Storage, hunt: Hunt, memory: ProofMemory): number | null {
  const { id, spec, stoppedBy } = hunt;
  if (stoppedBy === "exhausted") return spec.prefix.length;
  const floor = spec.backwards && latestFloor(hunt, memory);
  if (floor === undefined) return null;
  const from = Math.max(floor, (storage.tree.uncovered(id, "stage").most ?? -1) + 1);
  return from <= (spec.warm?.length ?? 0) ? from : null;
}

/** The game that a proof was given, in the order in which its claim counts the moves. */
export function gameOfProof(storage: Storage, hunt: Planned): Game {
  return orderedGame(hunt as Hunt, recall(storage, hunt));
}

export function keepsCertificate({ spec }: Hunt): boolean {
  return spec.settings?.certificate === 1;
}

/** The pieces of the file, if the hunt keeps a certificate and has settled anything. */
export function certificateOf(storage: Storage, any: Planned): Iterable<Uint8Array> | undefined {
  if (any.spec.strategy !== "prove") return undefined;
  const hunt = any as Hunt;
  const memory = recall(storage, hunt);
  const from = provenFrom(storage, hunt, memory);
  if (from === null || !keepsCertificate(hunt) || !storage.certificates) return undefined;
  const game = orderedGame(hunt, memory);
  const outline = hunt.spec.backwards ? outlineOfRounds(game, from) : outlineOfRoots(classesOf(fixedGame(hunt)));
  const head = certificateHead({ ...game, moves: game.moves.slice(0, from) }, hunt.score, outline);
  const parts = storage.certificates.parts(hunt.id, from);
  return (function* () {
    yield head;
    yield* parts;
  })();
}
