import { useEffect, useRef, useState } from "preact/hooks";
import type * as z from "zod";
import { connectToFarm, farm, PATIENCE_MILLISECONDS } from "./connection.ts";

/** Early in a hunt gains come in bursts; a watcher asks no more often than this. */
const LEAST_GAP_MILLISECONDS = 1000;

/**
 * What the farm answers at `path`: asked again when its games change, and otherwise every `seconds`. It is undefined
 * until the first answer for this very path, and null if the farm has no such thing.
 */
export function useFetched<Value>(
  path: string | undefined,
  schema: z.ZodType<Value>,
  seconds: number,
): Value | null | undefined {
  const [answer, setAnswer] = useState<{ path: string; value: Value | null }>();
  const interval = useRef(seconds);
  interval.current = seconds;
  useEffect(() => {
    if (path === undefined) return;
    let asked = { at: Number.NEGATIVE_INFINITY, revision: -1 };
    let lastText: string | undefined;
    let isAsking = false;
    let isWanted = true;
    const unsubscribe = farm.subscribe(async ({ link, revision }) => {
      const gap = revision === asked.revision ? interval.current * 1000 : LEAST_GAP_MILLISECONDS;
      // One request at a time, so that an old answer never overtakes a new one.
      if (isAsking || link === "lost" || performance.now() - asked.at < gap) return;
      asked = { at: performance.now(), revision };
      isAsking = true;
      const text = await fetchText(path);
      isAsking = false;
      if (text === undefined) asked.revision = -1;
      else if (isWanted && text !== lastText) setAnswer({ path, value: schema.nullable().parse(JSON.parse(text)) });
      lastText = text ?? lastText;
    });
    return () => {
      isWanted = false;
      unsubscribe();
    };
  }, [path]);
  return answer && answer.path === path ? answer.value : undefined;
}

/** The JSON at `path`: `null` if there is no such thing, and undefined if the farm gives no answer. */
export async function fetchText(path: string): Promise<string | undefined> {
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
    if (response.status === 401 || response.status === 403) await connectToFarm();
    return response.status === 404 ? "null" : response.ok ? await response.text() : undefined;
  } catch {
    return undefined;
  }
}
