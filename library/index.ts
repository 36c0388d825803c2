/** What `import "krechy"` gives. Outside programs rely on every name here, so the list is short and only grows. */
export * from "./families.ts";
export * from "./formats.ts";
export * from "./rules.ts";
export { search } from "./search.ts";
export type { SearchOptions, SearchProgress, SearchResult } from "./search-types.ts";
