import { type ImportOutcome, importOutcomeSchema, type Variant } from "@krechy/shared";
import * as z from "zod";
import type { Coordinator } from "../coordinator.ts";
import { type CheckedArrival, orRefused, takeIn } from "../store/arrivals.ts";
import type { GameShelf } from "./game-shelf.ts";
import { jsonAnswer, type Route, route } from "./route.ts";
import { importsSchema } from "./schemas.ts";
import type { Turns } from "./turns.ts";

export function importRoute({ store, events }: Coordinator, shelf: GameShelf, turns: Turns): Route {
  const admit = (arrival: CheckedArrival): ImportOutcome =>
    orRefused(() => shelf.admitImport(arrival.game, arrival.keys)) ??
    store.transaction(() => takeIn(store.games, arrival));
  return route("POST /api/imports", {
    name: "importGames",
    summary: "Check several games, and store the legal ones with their provenance",
    rawBody: { required: true, content: { "application/json": { schema: importsSchema } } },
    answers: { 200: jsonAnswer("What became of each game, in their order", z.array(importOutcomeSchema)) },
    handle: async ({ body }, response) => {
      const outcomes: ImportOutcome[] = [];
      const longest = new Map<Variant, { gameId: number; score: number }>();
      for (const arrival of await shelf.fileThread.run("readImports", () => body)) {
        await turns.take();
        const outcome = "refusal" in arrival ? arrival : admit(arrival);
        outcomes.push(outcome);
        if ("refusal" in arrival || "refusal" in outcome || !outcome.isNew) continue;
        const { variant, moves } = arrival.game;
        const isLongest = moves.length > (longest.get(variant)?.score ?? -1);
        if (isLongest) longest.set(variant, { gameId: outcome.id, score: moves.length });
      }
      if (longest.size > 0) store.secureRecords();
      // An event for each game would flood those who watch.
      for (const { gameId } of longest.values()) events.emit("import", { gameId });
      response.json(outcomes);
    },
  });
}
