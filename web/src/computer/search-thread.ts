/** The page's end of a search. */
import { messageOf } from "@krechy/shared";
import { words } from "../language/language.ts";
import { loadScript } from "../ui/load-script.ts";
import { complain } from "../ui/notice.tsx";
import { type Question, REPORT_MILLISECONDS, type ReportOn } from "./messages.ts";

let threadUrl: string | undefined;

/**
 * Gives the address to start search threads from, unless it is stopped first. A page opened from disk may neither fetch
 * a file nor start a worker from one, but it may run a script. So the thread's code, kernel included, comes as a script
 * that hands it over as text.
 */
export async function loadThread(stopped: AbortSignal): Promise<string | undefined> {
  const code = await Promise.race([loadScript<string>("computer.js", "krechyThread"), aborted(stopped)]);
  if (code === undefined || stopped.aborted) return undefined;
  threadUrl ??= URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return threadUrl;
}

export function tellOfFailure(error: unknown): void {
  complain(words.computer.failed(messageOf(error)));
}

export function aborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
}

/** Runs a search on a thread of its own, until it ends or the signal stops it. */
export async function search<Asked extends Question>(
  question: Asked,
  signal: AbortSignal,
  onReport: (report: ReportOn<Asked>) => void,
): Promise<void> {
  const url = await loadThread(signal);
  if (url === undefined) return;
  const thread = new Worker(url);
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      void aborted(signal).then(resolve);
      thread.onerror = (event): void => {
        event.preventDefault();
        reject(new Error(event.message));
      };
      // Only the latest report is drawn. On a slow computer a backlog of them would never end, and Stop would hang.
      let latest: ReportOn<Asked>;
      const handOn = (): void => {
        timer = undefined;
        try {
          if (!signal.aborted) onReport(latest);
        } catch (error) {
          reject(error);
        }
        if (latest.end) resolve();
      };
      thread.onmessage = ({ data }: MessageEvent<ReportOn<Asked>>): void => {
        latest = data;
        timer ??= setTimeout(handOn, REPORT_MILLISECONDS / 2);
      };
      thread.postMessage(question);
    });
  } finally {
    clearTimeout(timer);
    thread.terminate();
  }
}
