import { LANGUAGES } from "@krechy/shared";
import * as z from "zod";
import { savedSignal } from "./ui/saved-signal.ts";

const preferencesSchema = z.object({
  /** Language and theme follow the browser until the user picks one. */
  language: z.enum(LANGUAGES).optional(),
  theme: z.enum(["light", "dark"]).optional(),
  hints: z.boolean(),
  numbers: z.boolean(),
  liveDrawing: z.boolean(),
});

export type Preferences = z.infer<typeof preferencesSchema>;

export const preferences = savedSignal<Preferences>("preferences", preferencesSchema, {
  hints: true,
  numbers: true,
  liveDrawing: true,
});

export function prefer(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...change };
}
