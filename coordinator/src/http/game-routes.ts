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
    route("GET /api/record", {
      name: "getRecord",
      summary: "Download the best stored game of a variant, imports included",
      query: recordQuery,
      answers: { 200: FILE_ANSWER },
      refusals: ["not-found", "unfit-format"],
      handle: ({ query: { format, language, ...filter } }, response) => {
        const [id] = games.ids("best", { ...categoryFilter(filter), ...filter }, 1);
        if (id) return shelf.sendFile(id, { format, language }, response);
        throw problemError({ reason: "no-record", ...filter });
      },
    }),
    route("GET /api/records", {
      name: "listNewRecords",
      summary: "List the finds of this store's hunts that are above every game that we know of",
      answers: {
        200: jsonAnswer(
          "At most one for each variant and figure, and one for symmetric games",
          z.array(newRecordSchema),
        ),
      },
      handle: (_input, response) => response.json(coordinator.records.standing()),
    }),
    route("GET /api/games", {
      name: "listGames",
      summary: "List the stored games, best or newest first",
      query: gamesQuery,
      answers: { 200: jsonAnswer("The games", z.array(storedGameSchema)) },
      handle: ({ query: { sort, limit, ...filter } }, response) =>
        shelf.sendList(games.ids(sort, filter, limit), response),
    }),
    route("GET /api/families", {
      name: "countFamilies",
      summary: "Count the distinct families at each of the highest scores",
      query: familiesQuery,
      answers: { 200: jsonAnswer("The counts, by variant and highest score first", z.array(familyCountSchema)) },
      handle: ({ query }, response) => response.json(games.familyCounts(query)),
    }),
    route("GET /api/families/:score", {
      name: "listFamilies",
      summary: "List the families of a score, each with its first game",
      params: scoreParams,
      query: familiesOfScoreQuery,
      answers: { 200: jsonAnswer("The families, oldest first", z.array(familySchema)) },
      handle: ({ params, query: { limit, ...filter } }, response) =>
        response.json(games.families({ ...filter, ...params }, limit)),
    }),
    route("POST /api/games", {
      name: "submitGame",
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
      handle: async ({ request, body, query }, response) => {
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
    }),
    importRoute(coordinator, shelf, turns),
    route("GET /api/compare", {
      name: "compareGames",
      summary: "Lay two stored games over each other, and tell which dots and lines differ",
      query: comparisonQuery,
      answers: { 200: COMPARISON_ANSWER },
      refusals: ["not-found"],
      handle: ({ query }, response) => shelf.sendComparison(query, response),
    }),
    route("GET /api/games/:id", {
      name: "getGame",
      summary: "Download a stored game",
      params: idParams,
      query: downloadQuery,
      answers: { 200: FILE_ANSWER },
      refusals: ["not-found", "unfit-format"],
      handle: ({ params: { id }, query }, response) => shelf.sendFile(id, query, response, id),
    }),
    route("GET /api/games/:id/details", {
      name: "getGameDetails",
      summary: "Show a stored game with its provenance",
      params: idParams,
      answers: { 200: jsonAnswer("The game", storedGameSchema) },
      refusals: ["not-found"],
      handle: ({ params: { id } }, response) => response.type("json").send(shelf.view(id)),
    }),
  ];
}
