/** The flags that have `hunt` and `coordinator` post their news. */
import type { CoordinatorOptions } from "@krechy/coordinator";
import { durationSchema, MAX_GAME_MOVES, UsageError, wholeNumber } from "@krechy/shared";
import { type Command, Option } from "commander";
import * as z from "zod";
import { numberOption, textOption } from "./options.ts";

const USUAL_IDLE_MINUTES = 10;

export interface NotifyFlags {
  readonly notify?: string;
  readonly notifyAbove?: number;
  readonly notifyIdle?: number;
}

export function addNotifyFlags(command: Command): Command {
  const idle = `tell when nothing has been searched for this long (default: ${USUAL_IDLE_MINUTES}m)`;
  const above = "also tell of, and alert on, each best above this score";
  const url = "post JSON to this webhook for a new record, a finished hunt and an idle farm";
  return command
    .optionsGroup("Being told:")
    .addOption(new Option("--notify <url>", url).env("KRECHY_NOTIFY"))
    .addOption(numberOption("--notify-above <score>", above, wholeNumber(0, MAX_GAME_MOVES)))
    .addOption(textOption("--notify-idle <time>", idle, durationSchema))
    .hook("preAction", () => void notifyOptions(command.opts()));
}

/** An empty address counts as none. */
export function notifyOptions({ notify, notifyAbove, notifyIdle }: NotifyFlags): CoordinatorOptions {
  if (!notify) {
    if (notifyIdle === undefined) return { notifyAbove };
    throw new UsageError("--notify-idle says when to tell; add --notify with the address to tell");
  }
  const url = checkedWebhook(notify, "--notify");
  return { notifyAbove, webhook: { url, idleSeconds: notifyIdle ?? 60 * USUAL_IDLE_MINUTES } };
}

/** The address is checked here, because the parser's own refusal would repeat it. */
export function checkedWebhook(text: string, taker: string): string {
  const url = z.url({ protocol: /^https?$/ }).safeParse(text).data;
  if (url) return url;
  throw new UsageError(`${taker} takes a webhook's address, which begins with https:// or http://`);
}
