import { countOf, type GuestView } from "@krechy/shared";
import type { Logger } from "pino";

const LOOK_EVERY_MS = 1000;

/** Tells a guest of its own finds and of the hunt's best, whenever either changes. */
export function tellGuestNews(link: { readonly guest?: GuestView }, log: Logger, until: AbortSignal): void {
  let told = "";
  const timer = setInterval(() => {
    const { credit, huntBest } = link.guest ?? {};
    if (!credit || !huntBest) return;
    const { best, finds } = credit;
    const own = best
      ? `has ${countOf(finds, "find")}, the longest ${best.score} in ${best.variant}`
      : "has no find yet";
    const news = `The hunt's best is ${huntBest}. This link ${own}`;
    if (news !== told) log.info(news);
    told = news;
  }, LOOK_EVERY_MS);
  until.addEventListener("abort", () => clearInterval(timer));
}
