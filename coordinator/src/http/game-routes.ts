import {
  categoryFilter,
  FORMATS,
  familyCountSchema,
  familySchema,
  newRecordSchema,
  OUTPUT_FORMATS,
  problemError,
  storedGameSchema,
  toVerdict,
} from "@krechy/shared";
import * as z from "zod";
import type { Coordinator } from "../coordinator.ts";
import type { GameShelf } from "./game-shelf.ts";
import { importRoute } from "./import-routes.ts";
import { jsonAnswer, locate, type Route, route } from "./route.ts";
import {
  acceptedGameSchema,
  comparisonQuery,
  comparisonSchema,
  downloadQuery,
  familiesOfScoreQuery,
  familiesQuery,
  gamesQuery,
  idParams,
  recordQuery,
  scoreParams,
  submissionQuery,
  wrapperSchema,
} from "./schemas.ts";
import type { Turns } from "./turns.ts";

const FILE_ANSWER = {
  description: "The game as a file",
  headers: z.object({
    "Krechy-Game-Id": storedGameSchema.shape.id,
    "Krechy-Game-Origin": storedGameSchema.shape.origin,
  }),
  content: Object.fromEntries(OUTPUT_FORMATS.map((format) => [FORMATS[format].mediaType, {}])),
};

const COMPARISON_ANSWER = {
  description: "The comparison as data, as a picture or in words",
  content: {
    "application/json": { schema: comparisonSchema },
    ...Object.fromEntries([FORMATS.svg, FORMATS.png, FORMATS.text].map(({ mediaType }) => [mediaType, {}])),
  },
};

export function gameRoutes(coordinator: Coordinator, shelf: GameShelf, turns: Turns): Route[] {
  const { games } = coordinator.store;

  return [
    route(
      {
        name: "getRecord",
        method: "get",
        path: "/api/record",
        summary: "Download the best stored game of a variant, imports included",
        query: recordQuery,
        answers: { 200: FILE_ANSWER },
        refusals: ["not-found", "unfit-format"],
      },
      ({ query: { format, language, ...filter } }, response) => {
        const [id] = games.ids("best", { ...categoryFilter(filter), ...filter }, 1);
        if (id) return shelf.sendFile(id, { format, language }, response);
        throw problemError({ reason: "no-record", ...filter });
      },
    ),
    route(
      {
        name: "listNewRecords",
        method: "get",
        path: "/api/records",
        summary: "List the finds of this store's hunts that are above every game that we know of",
        answers: {
          200: jsonAnswer(
            "At most one for each variant and figure, and one for symmetric games",
            z.array(newRecordSchema),
          ),
        },
      },
      (_input, response) => response.json(coordinator.records.standing()),
    ),
    route(
      {
        name: "listGames",
        method: "get",
        path: "/api/games",
        summary: "List the stored games, best or newest first",
        query: gamesQuery,
        answers: { 200: jsonAnswer("The games", z.array(storedGameSchema)) },
      },
      ({ query: { sort, limit, ...filter } }, response) => shelf.sendList(games.ids(sort, filter, limit), response),
    ),
    route(
      {
        name: "countFamilies",
        method: "get",
        path: "/api/families",
        summary: "Count the distinct families at each of the highest scores",
        query: familiesQuery,
        answers: { 200: jsonAnswer("The counts, by variant and highest score first", z.array(familyCountSchema)) },
      },
      ({ query }, response) => response.json(games.familyCounts(query)),
    ),
    route(
      {
        name: "listFamilies",
        method: "get",
        path: "/api/families/:score",
        summary: "List the families of a score, each with its first game",
        params: scoreParams,
        query: familiesOfScoreQuery,
        answers: { 200: jsonAnswer("The families, oldest first", z.array(familySchema)) },
      },
      ({ params, query: { limit, ...filter } }, response) =>
        response.json(games.families({ ...filter, ...params }, limit)),
    ),
    route(
      {
        name: "submitGame",
        method: "post",
        path: "/api/games",
        summary: "Check a game and, if it is legal, store it as an import",
        query: submissionQuery,
        rawBody: {
          required: true,
          description: "A game file in any format as the whole body, or as a field of JSON or of a form",
          content: {
            "text/plain": { schema: z.string() },
            "application/json": { schema: z.union([wrapperSchema, z.looseObject({}).describe("A game in MSR")]) },
            "application/x-www-form-urlencoded": { schema: wrapperSchema },
            "multipart/form-data": { schema: wrapperSchema },
          },
        },
        answers: {
          200: jsonAnswer("The game was known, perhaps turned or in another order", acceptedGameSchema),
          201: jsonAnswer("The game is stored", acceptedGameSchema),
        },
        refusals: ["conflict", "illegal-game"],
      },
      async ({ request, body, query }, response) => {
        const submission = { bytes: body, contentType: request.get("Content-Type") ?? "", variant: query.variant };
        const reading = await shelf.fileThread.run("readSubmission", () => submission);
        await turns.take();
        shelf.admitImport(reading.game, reading.keys);
        const { id, isNew } = coordinator.importGame(reading.game, reading.metadata);
        await turns.take();
        const view = JSON.parse(shelf.view(id).toString());
        locate(response, id).status(isNew ? 201 : 200);
        const { legal, notes, noteDetails } = toVerdict(reading);
        response.json({ legal, ...view, notes, noteDetails });
      },
    ),
    importRoute(coordinator, shelf, turns),
    route(
      {
        name: "compareGames",
        method: "get",
        path: "/api/compare",
        summary: "Lay two stored games over each other, and tell which dots and lines differ",
        query: comparisonQuery,
        answers: { 200: COMPARISON_ANSWER },
        refusals: ["not-found"],
      },
      ({ query }, response) => shelf.sendComparison(query, response),
    ),
    route(
      {
        name: "getGame",
        method: "get",
        path: "/api/games/:id",
        summary: "Download a stored game",
        params: idParams,
        query: downloadQuery,
        answers: { 200: FILE_ANSWER },
        refusals: ["not-found", "unfit-format"],
      },
      ({ params: { id }, query }, response) => shelf.sendFile(id, query, response, id),
    ),
    route(
      {
        name: "getGameDetails",
        method: "get",
        path: "/api/games/:id/details",
        summary: "Show a stored game with its provenance",
        params: idParams,
        answers: { 200: jsonAnswer("The game", storedGameSchema) },
        refusals: ["not-found"],
      },
      ({ params: { id } }, response) => response.type("json").send(shelf.view(id)),
    ),
  ];
}
