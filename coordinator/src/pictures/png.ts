/** PNG from SVG. The renderer is WebAssembly and brings its own font, so every machine draws the same picture. */
import { readFile } from "node:fs/promises";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { DIST } from "../dist.ts";

/** Twice the SVG's size keeps three-digit numbers sharp in print. */
const ZOOM = 2;
/** A larger picture is scaled down, which bounds the renderer's memory. */
const MAX_SIDE_PIXELS = 4096;
const FONT_FAMILY = "Arimo";

let loading: Promise<Uint8Array[]> | undefined;

export async function renderPng(svg: string): Promise<Uint8Array> {
  loading ??= loadRenderer();
  const font = { fontBuffers: await loading, defaultFontFamily: FONT_FAMILY, sansSerifFamily: FONT_FAMILY };
  const longerSide = using(new Resvg(svg), ({ width, height }) => Math.max(width, height));
  const fitTo = { mode: "zoom", value: Math.min(ZOOM, MAX_SIDE_PIXELS / longerSide) } as const;
  return using(new Resvg(svg, { font, fitTo }), (picture) => using(picture.render(), (image) => image.asPng()));
}

/** Starts the renderer and returns the fonts. */
async function loadRenderer(): Promise<Uint8Array[]> {
  const asset = (name: string): Promise<Uint8Array> => readFile(new URL(`pictures/${name}`, DIST));
  await initWasm(await asset("resvg.wasm"));
  return Promise.all([asset("regular.ttf"), asset("bold.ttf")]);
}

/** WebAssembly memory is not collected with the objects that stand for it. */
function using<Held extends { free(): void }, Value>(held: Held, use: (held: Held) => Value): Value {
  try {
    return use(held);
  } finally {
    held.free();
  }
}
