/** What Replay shows, kept for this tab across a reload. An address cannot hold a faulty file or a second game. */
import { storedGameSchema, VARIANTS } from "@krechy/shared";
import * as z from "zod";
import { fragmentFor, readInput, readText } from "../files/link.ts";
import { replayedOf } from "../files/open.ts";
import { type Replayed, replayed, SHELF_PLACES } from "./replayed.ts";

const KEY = "krechy.replayed";

const bytesCodec = z.codec(z.base64(), z.custom<Uint8Array>(), {
  decode: z.util.base64ToUint8Array,
  encode: z.util.uint8ArrayToBase64,
});

/** A game is kept as the link or file that it came in, so that it is judged again when it comes back. */
const entrySchema = z.object({
  source: z.union([z.string(), z.object({ bytes: bytesCodec, variant: z.enum(VARIANTS).optional() })]),
  name: z.string().optional(),
  shelved: z.enum(SHELF_PLACES).optional(),
  stored: storedGameSchema.optional(),
});

type Entry = z.infer<typeof entrySchema>;

/** The game, and then any that it is compared with. */
const bookmarkSchema = z.array(entrySchema);

/** Brings back what Replay showed before the reload, and keeps what it shows from now on. */
export function keepBookmark(): void {
  try {
    const [first, other] = bookmarkSchema.parse(JSON.parse(sessionStorage.getItem(KEY) ?? "[]")).map(reopen);
    replayed.value = first && { ...first, other };
  } catch {
    // Storage is forbidden, or holds something else: the address alone says what to show.
  }
  replayed.subscribe((shown) => {
    const entries = [shown, shown?.other].filter((game) => game !== undefined).map(entryOf);
    try {
      // Removed first, so that a full storage leaves no older game behind.
      sessionStorage.removeItem(KEY);
      sessionStorage.setItem(KEY, JSON.stringify(bookmarkSchema.encode(entries)));
    } catch {
      // As above.
    }
  });
}

function entryOf({ game, metadata, fragment, input, name, shelved, stored }: Replayed): Entry {
  return { source: input ?? fragment ?? fragmentFor(game, metadata), name, shelved, stored };
}

function reopen({ source, name, ...rest }: Entry): Replayed | undefined {
  const reading = typeof source === "string" ? readText(source) : readInput(source.bytes, source.variant);
  const opened = replayedOf(reading, name);
  return opened && { ...opened, ...rest };
}
