/** The keyboard is never left nowhere: when the focused control goes, something near it takes over. */

/** After a list of the same name, in this order: a control that asks to be next, and the board of Play or Replay. */
const HEIRS = ["[data-takes-focus]", ".stage .paper"];

export function catchDroppedFocus(): void {
  /** The control that was focused last, then its ancestors. */
  let path: HTMLElement[] = [];
  const note = (event: FocusEvent): void => {
    path = event.composedPath().filter((target) => target instanceof HTMLElement);
  };
  const observer = new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const survivor = path.find((element) => element.isConnected) as HTMLElement;
    const namesake = path[0] instanceof HTMLSelectElement ? [`select[name="${path[0].name}"]`] : [];
    const heirs = [...namesake, ...HEIRS].flatMap((selector) => document.querySelector<HTMLElement>(selector) ?? []);
    const heir = survivor.closest("dialog") ? survivor : (heirs[0] ?? survivor);
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  });
  addEventListener("focusin", note);
  observer.observe(document.body, { childList: true, subtree: true });
}
