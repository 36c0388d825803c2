export const KB = 1024;
export const MB = 1024 * KB;

/** docs/api.md states these. Rates are for each client address; a hundred open pages behind one proxy stay below. */
export const HTTP_LIMITS = {
  /** Room for two games of the largest size, escaped as JSON. */
  bodyBytes: 4 * MB,
  /** For a body that holds no game, which the coordinator's own thread parses. */
  plainBodyBytes: 128 * KB,
  /** All the bodies that are arriving or waiting. */
  uploadBytes: 64 * MB,
  /** Imports stay for ever. */
  importedGames: 50_000,
  importedBytes: 250 * MB,
  requestsPerMinute: 30_000,
  writesPerMinute: 6000,
  pngsPerMinute: 60,
  /** Enough for all event clients to come back at once. */
  waitingRequests: 600,
  waitingFiles: 300,
  waitingPngs: 60,
  /** For a whole request to arrive. */
  requestSeconds: 60,
  /** For a connection on which nothing moves, as when a client has stopped reading. */
  silentSeconds: 300,
  eventClients: 500,
  /** Events that a client has not taken yet. */
  eventBacklogBytes: 1 * MB,
};

export type HttpLimits = Readonly<typeof HTTP_LIMITS>;
