import { DEFAULT_LANGUAGE, LANGUAGES } from "@krechy/shared";
import type { Option } from "commander";
import { choiceOption } from "./options.ts";

export function languageOption(): Option {
  return choiceOption("--language <code>", "language of the words in a picture", LANGUAGES).default(DEFAULT_LANGUAGE);
}
