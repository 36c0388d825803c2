/** How a strategy describes its settings. `--set`, the API and the page's form follow from that. */
import * as z from "zod";
import type { Language } from "../text/language.ts";
import { numberBetween } from "./limits.ts";

export interface SettingInfo {
  readonly least: number;
  readonly most: number;
  readonly whole?: true;
  readonly usual: number;
  readonly words: Readonly<Record<Language, { readonly name: string; readonly meaning: string }>>;
}

export type SettingTable<Name extends string = string> = Readonly<Record<Name, SettingInfo>>;

/** Those that were given, by name. */
export type Settings<Name extends string = string> = Readonly<Partial<Record<Name, number>>>;

function mapSettings<Name extends string, Value>(
  table: SettingTable<Name>,
  valueFor: (info: SettingInfo) => Value,
): Record<Name, Value> {
  const entries = Object.entries<SettingInfo>(table).map(([name, info]) => [name, valueFor(info)]);
  return Object.fromEntries(entries);
}

export function settingFields<Name extends string>(table: SettingTable<Name>): Record<Name, z.ZodNumber> {
  return mapSettings(table, ({ least, most, whole, words }) => {
    const number = numberBetween(least, most);
    return (whole ? number.int("use a whole number") : number).describe(words.en.meaning);
  });
}

export function settingsSchemaOf<Name extends string>(table: SettingTable<Name>): z.ZodType<Settings<Name>> {
  const advice = `the settings are ${Object.keys(table).join(", ")}`;
  return z.strictObject(settingFields(table), advice).partial() as z.ZodType<Settings<Name>>;
}

export function usualSettings<Name extends string>(table: SettingTable<Name>): Record<Name, number> {
  return mapSettings(table, ({ usual }) => usual);
}

/** "temperature=2,patience=1000000", as `--set` takes it. */
export function formatSettings(settings: Settings): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name}=${value}`)
    .join(",");
}
