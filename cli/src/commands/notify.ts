import { KrechyError, UsageError } from "@krechy/shared";
import type { Command } from "commander";
import { checkedWebhook } from "../flags/notify.ts";

export function addNotifyCommand(program: Command): void {
  program
    .command("notify")
    .summary("send a test notice to a webhook")
    .description("Post one test notice, as --notify would, and say whether it was taken.")
    .argument("[url]", "the webhook's address (default: KRECHY_NOTIFY)")
    .action(async (given: string | undefined) => {
      const address = given ?? process.env.KRECHY_NOTIFY;
      if (!address) throw new UsageError("give the webhook's address, or set KRECHY_NOTIFY");
      const { postTest } = await import("@krechy/coordinator/webhook");
      const delivery = await postTest(checkedWebhook(address, "krechy notify"));
      if (delivery.outcome !== "delivered") throw new KrechyError(`the test notice was not taken: ${delivery.reason}`);
      console.log("The webhook has taken the test notice.");
    });
}
