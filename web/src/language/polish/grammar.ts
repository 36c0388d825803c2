import { creditOf, polishForm } from "@krechy/shared";
import { numberWords } from "../numbers.ts";

export const numbers = numberWords("pl");

export function count(value: number, one: string, few: string, many: string): string {
  return `${numbers.whole(value)} ${polishForm(value, one, few, many)}`;
}

/** "Hyyrö i Poranen, 2007". */
export const credit = (record: Parameters<typeof creditOf>[0]): string => creditOf(record).replace(" and ", " i ");

export const moves = (value: number): string => count(value, "ruch", "ruchy", "ruchów");
