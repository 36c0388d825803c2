/** The workers at hand, grouped by the searches that they have. Each group has its own queue of orders. */
import { type SearchName, searchId } from "@krechy/shared";

/** Each costs a queue. A farm in the midst of an upgrade has a handful. */
export const MAX_SETS = 32;

export class SearchSet {
  /** Threads that hold an order or can take one. */
  threads = 0;
  /** As many threads as would bring the same flow of results. */
  load = 0;
  /** Of the workers that take orders now, and are no guests. */
  readonly trustedNames = new Set<string>();

  constructor(
    readonly id: string,
    private readonly searches: readonly string[],
  ) {}

  readonly has = (search: SearchName): boolean => this.searches.includes(searchId(search));
}
