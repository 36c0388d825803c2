import { FORMATS, fileNameOf, type Game, type Metadata, type OutputFormat, writeGame } from "@krechy/shared";
import { words } from "../language/language.ts";

/** Pixels of a PNG to one unit of the drawing. */
const PNG_SCALE = 2;
const DOWNLOAD_GRACE_MILLISECONDS = 60_000;

/** Downloads the game as a file. A picture's words are in the page's language. */
export async function saveGame(game: Game, format: OutputFormat, metadata?: Metadata): Promise<void> {
  const text = writeGame(game, format === "png" ? "svg" : format, metadata, { language: words.language });
  saveFile(fileNameOf(game, format), FORMATS[format].mediaType, format === "png" ? await rasterise(text) : text);
}

export function saveFile(download: string, type: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MILLISECONDS);
}

async function rasterise(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const size = { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, FORMATS.png.mediaType));
  if (!blob) throw new Error(words.files.tooLarge);
  return blob;
}
