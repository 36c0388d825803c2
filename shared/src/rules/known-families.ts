/** The record families that we know of, for telling people whose a game is. No search reads this. */
import { familyId } from "./family.ts";
import type { Game } from "./game.ts";
import { OWN_RECORDS } from "./own-records.ts";
import type { Variant } from "./variant.ts";

export interface KnownFamily {
  readonly id: string;
  readonly variant: Variant;
  readonly score: number;
  /** Whose published game is in the family, or "Krechy" if we have seen only our own. */
  readonly holder: string;
  readonly year?: number;
  /** False for one of our own. Others may have published such a game without our having seen it. */
  readonly published: boolean;
}

const PUBLISHED: readonly (readonly [Variant, score: number, id: string, holder: string, year?: number])[] = [
  ["5T", 178, "320e9d0bebd2", "Rosin", 2011],
  ["5T", 178, "596f40a5ac6d", "Tishchenko"],
  ["5T", 177, "0940d63dbdaf", "Rosin"],
  ["5T", 177, "ef3b90953144", "Rosin"],
  ["5T", 177, "74e5fb1673d6", "Tishchenko"],
  ["5T", 172, "dc2a99f6e612", "Rosin"],
  ["5T", 172, "2175c511dcd0", "Tishchenko"],
  ["5T", 171, "2a4abe4193f9", "Tishchenko"],
  ["5T", 170, "dd2313eab899", "Bruneau", 1976],
  ["5T", 170, "b3a1c2007271", "Rosin"],
  ["5T", 146, "16a91c536946", "Akiyama"],
  ["5T", 145, "d68f25f395e6", "Akiyama"],
  ["5T", 136, "c6a3ce511288", "Quist", 2008],
  ["5D", 82, "ff979384023a", "Rosin", 2010],
  ["4T", 62, "fe758b9f121d", "Hyyrö and Poranen", 2007],
  ["4T", 56, "7cb4ddca2a69", "Demaine, Demaine, Langerman and Langerman"],
  ["4D", 35, "1b3e5ab130b2", "Hyyrö and Poranen", 2007],
  ["4D", 31, "a2660969d74b", "Demaine, Demaine, Langerman and Langerman"],
];

/** The known record family of a game, or of a family id. A published game takes the credit before ours. */
export function knownFamily(gameOrId: Game | string): KnownFamily | undefined {
  const id = typeof gameOrId === "string" ? gameOrId : familyId(gameOrId);
  const published = PUBLISHED.find((row) => row[2] === id);
  if (published) {
    const [variant, score, , holder, year] = published;
    return { id, variant, score, holder, ...(year && { year }), published: true };
  }
  const own = OWN_RECORDS.find((row) => row[2] === id);
  return own && { id, variant: own[0].split(" ")[0] as Variant, score: own[1], holder: "Krechy", published: false };
}
