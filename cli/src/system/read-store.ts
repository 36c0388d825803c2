import type { Store, StoredGame } from "@krechy/coordinator";
import { KrechyError } from "@krechy/shared";

/** Reads a store without locking it, so a hunt may be running on it. */
export async function readStore<Value>(
  directory: string,
  read: (store: Store) => Value | Promise<Value>,
): Promise<Value> {
  const { Store } = await import("@krechy/coordinator");
  const store = Store.open(directory, "reader");
  try {
    return await read(store);
  } catch (error) {
    throw store.explain(error);
  } finally {
    store.close();
  }
}

export async function readStoredGame(directory: string, id: number): Promise<StoredGame> {
  const stored = await readStore(directory, (store) => store.games.find(id));
  if (!stored) throw new KrechyError(`there is no game ${id}; krechy games lists them`);
  return stored;
}
