/** Reading and writing games. */

export { KrechyError } from "../shared/src/errors.ts";
export type { Cause, Note } from "../shared/src/formats/causes.ts";
export { GAME_FORMATS, type GameFormat, type InputFormat, type TextFormat } from "../shared/src/formats/format.ts";
export type { Metadata } from "../shared/src/formats/metadata-fields.ts";
export { type ReadOptions, readFigure, readGame } from "../shared/src/formats/read.ts";
export type { IllegalReading, LegalReading, ReadError, Reading } from "../shared/src/formats/reading.ts";
export { formatObstacle, writeGame } from "../shared/src/formats/write.ts";
