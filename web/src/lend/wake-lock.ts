/** Keeps the screen on, and so the computer awake, until the signal comes. Without TLS there is no such lock. */
export function keepAwake(ended: AbortSignal): void {
  const ask = async (): Promise<void> => {
    // A browser refuses a hidden tab, and may refuse on a low battery.
    const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (ended.aborted) await lock?.release();
    else ended.addEventListener("abort", () => void lock?.release());
  };
  // The browser takes the lock back whenever the tab is hidden.
  document.addEventListener("visibilitychange", () => void (document.hidden || ask()), { signal: ended });
  void ask();
}
