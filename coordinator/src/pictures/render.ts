import { type Game, type Language, type Metadata, type OutputFormat, writeGame } from "@krechy/shared";

/** The contents of a file in any format. Throws a `KrechyError` if the format cannot hold the game. */
export async function renderGame(
  game: Game,
  format: OutputFormat,
  metadata?: Metadata,
  language?: Language,
): Promise<string | Uint8Array> {
  if (format !== "png") return writeGame(game, format, metadata, { language });
  const { renderPng } = await import("./png.ts");
  return renderPng(writeGame(game, "svg", metadata, { language }));
}
