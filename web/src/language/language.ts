import { type Language, messageOf } from "@krechy/shared";
import { computed, signal } from "@preact/signals";
import { preferences } from "../preferences.ts";
import type { Words } from "./english.ts";

const LOADERS: Readonly<Record<Language, () => Promise<Words>>> = {
  en: async () => (await import("./english.ts")).english,
  pl: async () => (await import("./polish.ts")).polish,
};

const browserLanguage = navigator.languages
  .map((tag) => tag.split("-")[0])
  .find((code) => code === "pl" || code === "en");

const wanted = computed(() => preferences.value.language ?? browserLanguage ?? "en");
const spoken = signal<Words | undefined>(undefined);

/** Loads the wanted language, now and at each change. Nothing may speak before this resolves. */
export function followLanguage(onFailure: (reason: string) => void): Promise<void> {
  return new Promise((resolve) => {
    wanted.subscribe((language) => {
      LOADERS[language]().then(
        (loaded) => {
          if (language === wanted.peek() || !spoken.peek()) spoken.value = loaded;
          resolve();
        },
        (error) => onFailure(messageOf(error)),
      );
    });
  });
}

/** The page's words in the language of the moment. A component that reads one is drawn again when that changes. */
export const words = new Proxy({} as Words, { get: (_, name: keyof Words) => spoken.value?.[name] });
