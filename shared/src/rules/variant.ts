/** The one description of each variant. Everything else reads this table, and compares no names. */

export interface Rules {
  /** Points on a line. */
  readonly length: 4 | 5;
  /** Whether two lines of one direction may share an end point. */
  readonly touching: boolean;
  /** Whether the new dot may lie off the new line, which then covers old dots only. */
  readonly dotAnywhere: boolean;
}

export interface PublishedRecord {
  readonly score: number;
  readonly holder: string;
  readonly year?: number;
  /** Proven to be the longest possible game. */
  readonly optimal: boolean;
}

export interface VariantInfo {
  readonly rules: Rules;
  /** What the records start from: the cross, or as many dots that the player chooses. */
  readonly start: "cross" | "free";
  /** The best published score that we know of. */
  readonly record: PublishedRecord;
  /** The best game found without a computer, where that is known and is not the record. */
  readonly recordByHand?: PublishedRecord;
  /** Its name in file names. In a link, the `#` of "5T#" would start a fragment. */
  readonly fileTag: string;
  /** The game formats that can hold it. Pictures hold every variant. */
  readonly formats: readonly string[];
}

/** In the order of menus. A file that names no variant is read as the first that suits its lines and its start. */
const TABLE = {
  "5T": {
    rules: { length: 5, touching: true, dotAnywhere: false },
    start: "cross",
    record: { score: 178, holder: "Rosin", year: 2011, optimal: false },
    recordByHand: { score: 170, holder: "Bruneau", year: 1976, optimal: false },
    fileTag: "5T",
    formats: ["krechy", "pentasol", "msr", "ms1", "pack"],
  },
  "5D": {
    rules: { length: 5, touching: false, dotAnywhere: false },
    start: "cross",
    record: { score: 82, holder: "Rosin", year: 2010, optimal: false },
    fileTag: "5D",
    formats: ["krechy", "pentasol", "msr", "ms1"],
  },
  "4T": {
    rules: { length: 4, touching: true, dotAnywhere: false },
    start: "cross",
    record: { score: 62, holder: "Hyyrö and Poranen", year: 2007, optimal: true },
    fileTag: "4T",
    formats: ["krechy", "msr", "ms1"],
  },
  "4D": {
    rules: { length: 4, touching: false, dotAnywhere: false },
    start: "cross",
    record: { score: 35, holder: "Hyyrö and Poranen", year: 2007, optimal: true },
    fileTag: "4D",
    formats: ["krechy", "msr", "ms1"],
  },
  "5T#": {
    rules: { length: 5, touching: true, dotAnywhere: false },
    start: "free",
    record: { score: 190, holder: "Boyer", year: 2013, optimal: false },
    fileTag: "5T-free",
    formats: ["krechy"],
  },
  "5D#": {
    rules: { length: 5, touching: false, dotAnywhere: false },
    start: "free",
    record: { score: 102, holder: "Bartsch", year: 2010, optimal: false },
    fileTag: "5D-free",
    formats: ["krechy"],
  },
  // 5T as the olympiad words it.
  "5T+": {
    rules: { length: 5, touching: true, dotAnywhere: true },
    start: "cross",
    record: { score: 216, holder: "Bertin", year: 1974, optimal: false },
    fileTag: "5T-plus",
    formats: ["krechy"],
  },
} as const satisfies Record<string, VariantInfo>;

export type Variant = keyof typeof TABLE;
type VariantWith<Row> = { [Name in Variant]: (typeof TABLE)[Name] extends Row ? Name : never }[Variant];
export type FreeVariant = VariantWith<{ start: "free" }>;
/** Starts from the cross, with every dot on its line. */
export type CrossVariant = VariantWith<{ start: "cross"; rules: { dotAnywhere: false } }>;

type NonEmpty<Item> = readonly [Item, ...Item[]];

export const VARIANT_TABLE: Readonly<Record<Variant, VariantInfo>> = TABLE;
export const VARIANTS = Object.keys(TABLE) as unknown as NonEmpty<Variant>;
export const FREE_VARIANTS: readonly FreeVariant[] = VARIANTS.filter(isFreeVariant);
/** The four classic games, from which the others derive. */
export const CROSS_VARIANTS = VARIANTS.filter(
  (variant) => !isFreeVariant(variant) && !TABLE[variant].rules.dotAnywhere,
) as readonly CrossVariant[];

/** The olympiad's game: what is meant wherever no variant is named. */
export const DEFAULT_VARIANT = "5T" satisfies Variant;

/** Points on a line, the usual number first. */
export const LINE_LENGTHS = [...new Set(VARIANTS.map((variant) => VARIANT_TABLE[variant].rules.length))];

export const RULES: Readonly<Record<Variant, Rules>> = column("rules");
/** The best published scores that we know of. */
export const WORLD_RECORDS: Readonly<Record<Variant, PublishedRecord>> = column("record");
/** The best 5T game found without a computer. */
export const RECORD_BY_HAND: PublishedRecord = TABLE[DEFAULT_VARIANT].recordByHand;

function column<Name extends keyof VariantInfo>(name: Name): Record<Variant, VariantInfo[Name]> {
  const entries = VARIANTS.map((variant) => [variant, VARIANT_TABLE[variant][name]]);
  return Object.fromEntries(entries) as Record<Variant, VariantInfo[Name]>;
}

export function isFreeVariant(variant: Variant): variant is FreeVariant {
  return VARIANT_TABLE[variant].start === "free";
}

/** The variant that differs from this one in just the given ways, if there is one. */
export function variantLike(
  variant: Variant,
  { start = VARIANT_TABLE[variant].start, ...changes }: Partial<Rules & Pick<VariantInfo, "start">>,
): Variant | undefined {
  const rules = JSON.stringify({ ...RULES[variant], ...changes });
  return VARIANTS.find((other) => VARIANT_TABLE[other].start === start && JSON.stringify(RULES[other]) === rules);
}

/** The variant with the same rules for lines that starts from a cross and keeps every dot on its line. */
export function crossVariantOf(variant: Variant): CrossVariant {
  return variantLike(variant, { start: "cross", dotAnywhere: false }) as CrossVariant;
}

/** The variant that lets the dot go anywhere, if there is one with these lines and this start. */
export function literalVariantOf(variant: Variant): Variant | undefined {
  return variantLike(variant, { dotAnywhere: true });
}
