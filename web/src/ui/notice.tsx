/** One short message at a time, at the foot of the page. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { words } from "../language/language.ts";
import { IconButton } from "./controls.tsx";
import { Icon } from "./icons.tsx";

const GOOD_NEWS_MILLISECONDS = 6000;

const notice = signal<{ text: string; failure: boolean } | undefined>(undefined);

export function announce(text: string): void {
  notice.value = { text, failure: false };
}

/**
 * A failure stays until the user does something else, so that it never stands beside a later success. Returns the
 * function that withdraws it sooner.
 */
export function complain(text: string): () => void {
  const failure = { text, failure: true };
  notice.value = failure;
  return () => {
    if (notice.peek() === failure) dismissNotice();
  };
}

export function dismissNotice(): void {
  notice.value = undefined;
}

export function dismissFailure(): void {
  if (notice.value?.failure) dismissNotice();
}

export function dismissFailuresAtPress(): void {
  const onClick = ({ target }: Event): unknown => (target as Element).closest("button, a[href]") && dismissFailure();
  // While capturing, so that it comes before the press itself, which may fail anew.
  document.addEventListener("click", onClick, { capture: true });
}

export function Notice(): JSX.Element {
  const shown = notice.value;
  useEffect(() => {
    const timer = shown?.failure === false ? setTimeout(dismissNotice, GOOD_NEWS_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="notices" aria-live="polite">
      {shown && (
        <div class={shown.failure ? "notice failure" : "notice"}>
          <Icon name={shown.failure ? "warning" : "check"} />
          <p>{shown.text}</p>
          <IconButton icon="close" label={words.close} onClick={dismissNotice} />
        </div>
      )}
    </div>
  );
}
