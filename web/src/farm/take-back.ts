/** Undoing a request that the farm carried out after the user had pressed Cancel. */
import { type HuntView, huntSchema, TERM_NAMES, type TermChanges } from "@krechy/shared";
import { words } from "../language/language.ts";
import { announce } from "../ui/notice.tsx";
import { noteHunt } from "./connection.ts";
import { post } from "./requests.tsx";

export async function takeBackStart(started: HuntView): Promise<void> {
  await steer(started, "stop");
  announce(words.farm.takenBack(started.id));
}

/** Puts back the hunt's state, and those of its terms that were changed. */
export async function takeBackChanges(
  action: "resume" | "set",
  before: HuntView,
  after: HuntView,
  changes: TermChanges,
): Promise<void> {
  const changed = TERM_NAMES.filter((name) => name in changes);
  const terms = Object.fromEntries(changed.map((name) => [name, before[name]]));
  const isWoken = after.state === "running" && action === "resume";
  // First, or the old limit would end it, and so give the reason. A hunt that had ended at that limit does so again.
  if (isWoken && before.state === "paused") await steer(after, "pause");
  if (isWoken && before.stoppedBy === "user") await steer(after, "stop");
  const isEnded = before.state === "running" && after.state === "finished" && after.stoppedBy !== "exhausted";
  const { state } = await steer(after, isEnded && after.stoppedBy !== "user" ? "resume" : "set", terms);
  if (isWoken && state === "running") await steer(after, "stop");
  announce(words.farm.changesTakenBack(after.id));
}

async function steer({ id }: HuntView, action: string, terms: TermChanges = {}): Promise<HuntView> {
  const sent = await post(`api/hunts/${id}/${action}`, huntSchema, terms);
  if (!sent) throw new Error(words.farm.notTakenBack(id));
  noteHunt(sent.answer);
  return sent.answer;
}
