/** The keys that mean the same in a game and while its start is chosen. */
import type { Point } from "@krechy/shared";
import { isDialogOpen } from "../ui/dialog.tsx";
import { useListener } from "../ui/use-listener.ts";

export const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function isConfirmKey(key: string): boolean {
  return key === "Enter" || key === " ";
}

/** Calls `step` with -1 to undo and 1 to redo. Without it the keys are left to the browser. */
export function useUndoKeys(step?: (way: 1 | -1) => void): void {
  useListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    const key = event.key.toLowerCase();
    const meant = (event.ctrlKey || event.metaKey) && ["z", "y"].includes(key);
    if (!meant || typing || !step || isDialogOpen()) return;
    event.preventDefault();
    step(key === "y" || event.shiftKey ? 1 : -1);
  });
}
