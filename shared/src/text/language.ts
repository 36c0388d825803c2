/** The languages of the page and of pictures. */
export const LANGUAGES = ["en", "pl"] as const;

export type Language = (typeof LANGUAGES)[number];

export const DEFAULT_LANGUAGE: Language = "en";

let polishPlurals: Intl.PluralRules | undefined;

/** The form that a whole number governs in Polish: 1 ruch, 2 ruchy, 5 ruchów, 22 ruchy, 112 ruchów. */
export function polishForm(value: number, one: string, few: string, many: string): string {
  // Made at first use: the rules take milliseconds to load, which an English command need not pay.
  polishPlurals ??= new Intl.PluralRules("pl");
  const forms: Partial<Record<Intl.LDMLPluralRule, string>> = { one, few };
  return forms[polishPlurals.select(value)] ?? many;
}
