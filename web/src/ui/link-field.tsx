import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { words } from "../language/language.ts";
import { Button } from "./controls.tsx";

/** A link to copy, below what is said of it. */
export function LinkField({ link, children }: { link: string; children: ComponentChildren }): JSX.Element {
  const [copied, setCopied] = useState<boolean>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP by another machine.
      setCopied(false);
    }
  };
  return (
    <div class="stack">
      {children}
      <label class="field">
        {words.files.link}
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <div class="row end">
        <span role="status">{copied !== undefined && (copied ? words.files.copied : words.files.copyByHand)}</span>
        <Button primary icon="link" onClick={copy}>
          {words.files.copy}
        </Button>
      </div>
    </div>
  );
}
