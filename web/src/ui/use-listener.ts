import { useLayoutEffect, useRef } from "preact/hooks";

/** Hears one kind of the window's events for as long as the component is shown. */
export function useListener<Kind extends keyof WindowEventMap>(
  kind: Kind,
  listener: (event: WindowEventMap[Kind]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const hear: typeof listener = (event) => latest.current(event);
    addEventListener(kind, hear);
    return () => removeEventListener(kind, hear);
  }, []);
}
