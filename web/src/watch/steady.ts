/** News makes things grow and shrink. Whatever the pointer is about to press stays under it all the same. */

const PRESSED = "li, a, button, summary";

/** Returns the function that ends it. */
export function holdUnderPointer(view: HTMLElement): () => void {
  let held: { element: Element; top: number } | undefined;
  /** Room above the view, in pixels, for when the page cannot scroll any further up. */
  let slack = 0;
  const hold = (element?: Element | null): void => {
    held = element ? { element, top: element.getBoundingClientRect().top } : undefined;
  };
  const setSlack = (pixels: number): void => {
    slack = Math.max(0, pixels);
    view.style.paddingTop = `${slack}px`;
  };
  const putBack = (): void => {
    if (!held?.element.isConnected) return;
    const { element, top } = held;
    const drift = (): number => element.getBoundingClientRect().top - top;
    if (Math.abs(drift()) < 1) return;
    setSlack(slack - Math.max(0, drift()));
    scrollBy({ top: drift(), behavior: "instant" });
    setSlack(slack - drift());
  };
  const release = (): void => {
    hold();
    setSlack(0);
  };

  const bindings = new AbortController();
  const options = { signal: bindings.signal, passive: true };
  const follow = ({ pointerType, target }: PointerEvent): void =>
    hold(pointerType === "touch" ? undefined : (target as Element).closest(PRESSED));
  view.addEventListener("pointermove", follow, options);
  view.addEventListener("pointerleave", release, options);
  // What the user scrolls, or goes to, is meant to move.
  view.addEventListener("click", ({ target }) => (target as Element).closest("a") && release(), options);
  for (const name of ["wheel", "keydown"]) addEventListener(name, () => hold(), options);
  addEventListener("scroll", () => hold(held?.element), options);
  const observer = new MutationObserver(putBack);
  observer.observe(view.parentElement as HTMLElement, { subtree: true, childList: true, characterData: true });
  return () => {
    bindings.abort();
    observer.disconnect();
  };
}
