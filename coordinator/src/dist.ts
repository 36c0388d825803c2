/** The built files. The path holds both from this source file and from a bundle in `dist/bin`. */
export const DIST = new URL("../../dist/", import.meta.url);
