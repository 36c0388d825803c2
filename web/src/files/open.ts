/** Games that come from outside: by file, drop, paste or link. They open in Replay, so they wipe nothing. */
import { MAX_GAME_BYTES, type PlacedCause, putInWords, type ReadOptions } from "@krechy/shared";
import { words } from "../language/language.ts";
import { forgetFaultyFile, forgetPlace, type Replayed, showReplay } from "../replay/replayed.ts";
import { complain } from "../ui/notice.tsx";
import { boardOf, type Opened, readInput, readText } from "./link.ts";
import { named, openDropped, openMany } from "./many.ts";

/** Undefined if the browser cannot read the file. One byte past the limit is enough for the reader to refuse it. */
export function bytesOf(file: Blob): Promise<Uint8Array | undefined> {
  const head = file.slice(0, MAX_GAME_BYTES + 1);
  return head.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => undefined,
  );
}

export async function readFile(file: File, { variant, officialStart }: ReadOptions = {}): Promise<Opened | undefined> {
  const bytes = await bytesOf(file);
  return bytes && readInput(bytes, variant, officialStart);
}

export async function openFiles(files: readonly File[]): Promise<void> {
  const [file] = files;
  if (files.length > 1) openMany(named(files));
  else if (file) openAfresh(await readFile(file), file.name);
}

export function openText(text: string): void {
  openAfresh(readText(text));
}

export function openAfresh(reading: Opened | undefined, name?: string): void {
  if (reading && boardOf(reading)) forgetPlace();
  openReading(reading, name);
}

export function openReading(reading: Opened | undefined, name?: string): void {
  const opened = reading && replayedOf(reading, name);
  if (opened) return void showReplay(opened);
  forgetFaultyFile();
  complain(whyNotOpened(reading, name));
}

/** Undefined if there is not even a beginning to show. */
export function replayedOf(reading: Opened, name?: string): Replayed | undefined {
  const { metadata, noteDetails: notes = [], fragment, input } = reading;
  const game = boardOf(reading);
  return game && { game, metadata, name, error: reading.legal ? undefined : reading.error, notes, fragment, input };
}

export function whyNotOpened(reading: Opened | undefined, name?: string): string {
  const notes = reading?.noteDetails?.map((note) => putInWords(words.files.notes, note)) ?? [];
  const fault = !reading ? [words.files.unreadable] : reading.legal ? [] : [explainError(reading.error)];
  return [words.files.notOpened(name), ...notes, ...fault].join(" ");
}

/** A sentence on what is wrong with a game's text, and where. */
export function explainError(error: PlacedCause): string {
  const text = words.files.explain(error);
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** Opens what was dropped or pasted. Returns whether there was anything. */
export function openTransfer(transfer: DataTransfer | null): boolean {
  const files = [...(transfer?.files ?? [])];
  const entries = [...(transfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const text = transfer?.getData("text/plain");
  if (entries.some((entry) => entry.isDirectory)) void openDropped(entries);
  else if (files.length > 0) void openFiles(files);
  else if (text) openText(text);
  return Boolean(files.length > 0 || text);
}
