import { isCross, isFreeVariant, newGame, VARIANTS, type Variant } from "@krechy/shared";
import type { JSX } from "preact";
import { words } from "../language/language.ts";
import { Select } from "../ui/controls.tsx";
import { replaceGame, replaceWork, session } from "./saved-games.ts";
import { sessionOf } from "./session.ts";
import { draftFor, setDraft, startDraft } from "./start-draft.ts";

/** The same list in a game and on the start sheet, so that the arrow keys pass through every variant. */
export function VariantSelect({ value, disabled }: { value: Variant; disabled?: boolean }): JSX.Element {
  return (
    <Select
      name="variant"
      label={words.variant}
      value={value}
      options={VARIANTS}
      nameOf={words.variantName}
      onChange={pickVariant}
      disabled={disabled}
    />
  );
}

export function pickVariant(variant: Variant): void {
  const [draft, { line }] = [startDraft.value, session.value];
  if (!isFreeVariant(variant)) {
    // The cross differs with the length of a line. Any other figure stays.
    const start = isFreeVariant(line.variant) || isCross(line) ? "cross" : line.start;
    void (variant === line.variant ? replaceWork({ draft: null }) : replaceGame(sessionOf(newGame(variant, start))));
  } else if (draft) setDraft({ ...draft, variant });
  else void replaceWork({ draft: draftFor(variant, line) });
}
