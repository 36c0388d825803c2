/** The way from the address of a stored game, or of two, to Replay. */
import { metadataSchema, readGame, storedGameSchema } from "@krechy/shared";
import { linkRestored } from "../farm/connection.ts";
import { NoAnswer, report } from "../farm/requests.tsx";
import { fetchText } from "../farm/use-fetched.ts";
import { words } from "../language/language.ts";
import { view } from "../view.ts";
import { type Replayed, showReplay } from "./replayed.ts";

/** Throws `NoAnswer`, or else says that the farm has no such game. */
export async function fetchStoredGame(id: number): Promise<Replayed> {
  const text = await fetchText(`api/games/${id}/details`);
  if (text === undefined) throw new NoAnswer();
  const stored = storedGameSchema.nullable().parse(JSON.parse(text));
  const game = stored && readGame(stored.transcript, { variant: stored.variant }).game;
  if (!game) throw new Error(words.watch.noSuchGame(id));
  return { game, stored, metadata: metadataSchema.parse(stored.metadata) };
}

/** Opens the game that the address names, with any second one over it. Failing that, Watch shows the farm's state. */
export async function openStoredGames(ids: readonly number[]): Promise<void> {
  const address = location.hash;
  try {
    const [first, other] = await Promise.all(ids.map(fetchStoredGame));
    if (location.hash === address) showReplay({ ...(first as Replayed), other });
  } catch (error) {
    if (location.hash !== address) return;
    view.value = "watch";
    report(error);
    if (!(error instanceof NoAnswer)) return;
    await linkRestored();
    if (location.hash === address) await openStoredGames(ids);
  }
}
