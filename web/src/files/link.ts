/** A whole game in the fragment of an address, which never reaches a server. */
import {
  formatObstacle,
  type Game,
  type Metadata,
  type Note,
  type Reading,
  readGame,
  trimLink,
  VARIANTS,
  type Variant,
  writeGame,
} from "@krechy/shared";

/** A file or text, and the rules that the user asked to have it read by. */
export interface Input {
  readonly bytes: Uint8Array;
  readonly variant?: Variant;
}

/** `fragment` is set if the game came in a link, and `input` if it did not. */
export type Opened = Reading & { readonly fragment?: string; readonly input?: Input };

export function readInput(bytes: Uint8Array, variant?: Variant, officialStart?: boolean): Opened {
  return { ...readGame(bytes, { variant, officialStart }), input: { bytes, variant } };
}

/** Compact MSR, which keeps the variant and the credits, or else a transcript, which keeps any start. */
export function portableText(game: Game, metadata?: Metadata): string {
  return writeGame(game, formatObstacle(game, "ms1") ? "krechy" : "ms1", metadata).trim();
}

export function fragmentFor(game: Game, metadata?: Metadata): string {
  const fields = new URLSearchParams({ variant: game.variant });
  // Compact MSR fails when it is cut short. A transcript would be a shorter game, so its length goes before it.
  if (formatObstacle(game, "ms1")) fields.set("moves", String(game.moves.length));
  fields.set("game", portableText(game, metadata));
  return `#${fields}`.replace("MS1%3A", "MS1:");
}

/** A game in any format, or in a link. */
export function readText(text: string): Opened {
  return readLink(text) ?? readInput(new TextEncoder().encode(text));
}

/** The game in a link or in its fragment alone; undefined if the text is no such link. */
export function readLink(text: string): Opened | undefined {
  const query = /^(?:[a-z]+:\/\/[^\s#]*)?#((?:variant|game)=\S*)$/.exec(trimLink(text))?.[1];
  if (query === undefined) return undefined;
  const fields = new URLSearchParams(query);
  const variant = VARIANTS.find((name) => name === fields.get("variant"));
  const reading = readGame(fields.get("game") ?? "", { variant });
  const claimed = Number(fields.get("moves"));
  const moves = boardOf(reading)?.moves.length ?? 0;
  const cut: Note[] = Number.isSafeInteger(claimed) && claimed > moves ? [{ kind: "cut-link", claimed, moves }] : [];
  return { ...reading, noteDetails: [...cut, ...(reading.noteDetails ?? [])], fragment: `#${query}` };
}

/** As much of a game as can be shown. */
export function boardOf(reading: Reading): Game | undefined {
  return reading.legal ? reading.game : (reading.game ?? reading.beginning);
}
