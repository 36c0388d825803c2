/** Lists that the farm keeps changing. Their children need keys. */
import { type ComponentChildren, type JSX, type Key, toChildArray, type VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { words } from "../language/language.ts";
import { Button } from "../ui/controls.tsx";

const FOLDED_ROWS = 6;

type Pointing = Record<"onPointerEnter" | "onPointerLeave", () => void>;

/** While the pointer is over a list, its rows keep their order and new ones come last. Gone ones may `linger`. */
export function useSteadyRows(children: ComponentChildren, linger = false): [VNode[], Pointing] {
  const [isPointedAt, setPointedAt] = useState(false);
  const shown = useRef<VNode[]>([]);
  const fresh = new Map((toChildArray(children) as VNode[]).map((row) => [row.key, row]));
  const held = isPointedAt ? shown.current.filter(({ key }) => linger || fresh.has(key)) : [];
  shown.current = [...new Map([...held.map((row) => [row.key, row] as const), ...fresh]).values()];
  return [shown.current, { onPointerEnter: () => setPointedAt(true), onPointerLeave: () => setPointedAt(false) }];
}

/** A long one shows its first rows, the `pinned` one, and a button for the rest. */
export function Ledger({ pinned, children }: { pinned?: Key; children: ComponentChildren }): JSX.Element {
  const [rows, pointing] = useSteadyRows(children);
  const [isUnfolded, setUnfolded] = useState(false);
  const first = rows.filter(({ key }, index) => index < FOLDED_ROWS || key === pinned);
  return (
    <>
      <ul class="ledger" {...pointing}>
        {isUnfolded ? rows : first}
      </ul>
      {first.length < rows.length && (
        <Button aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
          {isUnfolded ? words.watch.showFewer : words.watch.showAll(rows.length)}
        </Button>
      )}
    </>
  );
}
