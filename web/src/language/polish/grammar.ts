import { polishForm } from "@krechy/shared";
import { numberWords } from "../numbers.ts";

export const numbers = numberWords("pl");

export function count(value: number, one: string, few: string, many: string): string {
  return `${numbers.whole(value)} ${polishForm(value, one, few, many)}`;
}

export const moves = (value: number): string => count(value, "ruch", "ruchy", "ruchów");
