/** What is posted: fields for programs, and one sentence for people, in each field that a chat reads. */

import { randomUUID } from "node:crypto";
import {
  categoryIn,
  countOf,
  describeCategory,
  type HuntView,
  isAtHand,
  isTree,
  isUnconfirmed,
  type NewRecord,
  plainText,
  type Status,
} from "@krechy/shared";
import { viewOfGame } from "../hunts/views.ts";
import type { StoredGame } from "../store/games.ts";

/** Discord takes 2,000 characters, and a sentence has one such text at most. */
const MAX_QUOTED_LENGTH = 800;

/** What could end a code span, and what Slack reads even inside one. Its escapes would show in Mattermost. */
const LOOKALIKES: Readonly<Record<string, string>> = { "`": "'", "<": "‹", ">": "›", "&": "＆" };

/** All text that is not our own, such as a name, goes through `quote`. */
type Sentence = (quote: (text: string) => string) => string;

export function recordMessage(stored: StoredGame, record: NewRecord | undefined): object {
  const { id, score, family, origin, huntId, worker, transcript } = viewOfGame(stored);
  const game = `${score} in ${describeCategory(stored.category)}`;
  const news = record ? `NEW RECORD: ${game}, where the best that we knew of was ${record.known}` : `New best: ${game}`;
  const help = origin === "derived" ? ", starting from a given game" : "";
  const facts = { score, ...stored.category, newRecord: record !== undefined, gameId: id, family, origin };
  const sentence: Sentence = (quote) =>
    `${news}. It is game ${id}, found by ${quote(String(worker))} in hunt ${huntId}${help}.`;
  return message("record", sentence, { ...facts, huntId, worker, transcript });
}

export function finishedMessage(hunt: HuntView): object {
  const { id, name, strategy, score, stoppedBy, gameId, seconds, threadSeconds } = hunt;
  const ending = isUnconfirmed(hunt) ? `${stoppedBy}, unconfirmed` : stoppedBy;
  const sentence: Sentence = (quote) =>
    `Hunt ${id}${name ? ` (${quote(name)})` : ""} has finished (${ending}), with ${score} in ${describeCategory(hunt)}.`;
  const facts = { huntId: id, name, ...categoryIn(hunt), strategy, score, gameId, stoppedBy };
  return message("finished", sentence, {
    ...facts,
    seconds,
    threadSeconds,
    confirmed: isTree(hunt) ? hunt.confirmed : undefined,
  });
}

export function idleMessage(status: Status, seconds: number): object {
  const time = seconds < 120 ? `${Math.round(seconds)} s` : countOf(Math.round(seconds / 60), "minute");
  const [cause, words] = causeOfIdleness(status);
  const sentence: Sentence = (quote) =>
    `The farm has searched nothing for ${time}: ${status.trouble ? quote(words) : words}.`;
  return message("idle", sentence, { idleSeconds: seconds, cause });
}

export function testMessage(): object {
  return message("test", () => "This is a test. News of records, finished hunts and an idle farm will come here.", {});
}

function causeOfIdleness({ trouble, hunts, workers }: Status): [cause: string, words: string] {
  if (trouble) return [trouble.cause, trouble.detail];
  if (!hunts.some(({ state }) => state === "running")) return ["no-hunt", "no hunt is running"];
  if (!workers.some(({ state }) => isAtHand(state))) return ["no-worker", "no worker is at hand"];
  return ["no-progress", "its workers report no progress"];
}

/** Names stay text: in a code span, no chat reads Markdown or a mention. */
function message(event: "record" | "finished" | "idle" | "test", sentence: Sentence, facts: object): object {
  const plain = (text: string): string => plainText(text, MAX_QUOTED_LENGTH);
  const asCode = (text: string): string => `\`${plain(text).replace(/[`<>&]/g, (sign) => LOOKALIKES[sign] ?? "")}\``;
  const text = `Krechy: ${sentence(asCode)}`;
  const head = { event, id: randomUUID(), at: new Date().toISOString(), message: `Krechy: ${sentence(plain)}` };
  return { ...head, text, content: text, allowed_mentions: { parse: [] }, ...facts };
}
