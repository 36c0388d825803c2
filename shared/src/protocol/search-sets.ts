/** A worker names the searches that it has, and gets only their orders. Workers with the same ones share a queue. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { loopOf, SEARCHES, type SearchName, searchSignature, searchVersion } from "./versions.ts";

/** Such as "archive 5T 3 6748ce5079dbff5d". Two programs can share a search only if they give it the same id. */
export function searchId(search: SearchName, signature = searchSignature(search)): string {
  return `${loopOf(search).name} ${search.variant} ${searchVersion(search)} ${signature}`;
}

export const SEARCH_IDS: readonly string[] = SEARCHES.map((search) => searchId(search));

/** A graphics card has these and no others. Threads have them too, and so can take over its jobs. */
export const CARD_SEARCH_IDS: readonly string[] = SEARCHES.filter(({ gpu }) => gpu).map((search) => searchId(search));

/** Names a set of searches, whatever their order. */
export function setIdOf(searches: readonly string[]): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify([...searches].sort())))).slice(0, 24);
}

/** The highest version among them. */
export function kernelVersionOf(searches: readonly string[]): number {
  return Math.max(0, ...searches.map((id) => Number(/ (\d{1,9}) /.exec(id)?.[1] ?? 0)));
}

/** The names of this release's searches that are missing from these, or are there in another version. */
export function searchesLacking(searches: readonly string[], expected = SEARCH_IDS): string[] {
  return expected.filter((id) => !searches.includes(id)).map((id) => id.split(" ", 2).join(" "));
}

export const KERNEL_VERSION: number = kernelVersionOf(SEARCH_IDS);
export const KERNEL_SIGNATURE: string = setIdOf(SEARCH_IDS);
