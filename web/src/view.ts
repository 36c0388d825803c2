/** Which view the page shows, and the addresses of the farm's hunts and games. */
import { signal } from "@preact/signals";

export const VIEWS = ["play", "replay", "watch", "race"] as const;

/** Those that an address opens by their name. */
export const NAMED_VIEWS = [...VIEWS, "ranking"] as const;

/** Only an invitation's link leads to "lend". */
export type View = (typeof NAMED_VIEWS)[number] | "lend";

export const view = signal<View>("play");

/** The fragment of the last invitation that was opened in this tab. */
export const invitation = signal<string | undefined>(undefined);

/** The hunt that the user started, picked or steered last. */
export const pickedHunt = signal<number | undefined>(undefined);

export const huntAddress = (id: number): string => `#hunt/${id}`;
export const gameAddress = (id: number): string => `#game/${id}`;
export const compareAddress = (id: number, otherId: number): string => `#compare/${id}/${otherId}`;

/** The number of the hunt or stored game that the page's address names. */
export function addressed(kind: "hunt" | "game"): number | undefined {
  const [, named, id] = /^#(\w+)\/(\d{1,15})(?:&|$)/.exec(location.hash) ?? [];
  return named === kind ? Number(id) : undefined;
}

/** The numbers of the stored games that the page's address names: none, one, or two to compare. */
export function addressedGames(): number[] {
  const id = addressed("game");
  if (id !== undefined) return [id];
  return /^#compare\/(\d{1,15})\/(\d{1,15})$/.exec(location.hash)?.slice(1).map(Number) ?? [];
}

/** Shows a view and puts it in the history. Replay's own address is replaced, so Back never loops on it. */
export function goToView(next: View, fragment = `#${next}`): void {
  const inReplay = view.value === "replay" || location.hash.includes("game=") || addressedGames().length > 0;
  history[inReplay && next === "replay" ? "replaceState" : "pushState"](null, "", fragment);
  view.value = next;
}

/** Makes Watch follow this hunt, also after a reload. */
export function pickHunt(id: number): void {
  pickedHunt.value = id;
  if (view.value === "watch") history.replaceState(null, "", huntAddress(id));
}
