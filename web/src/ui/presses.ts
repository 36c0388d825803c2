/**
 * A double click counts as one click, on the whole page. Its first half often changes what lies under the pointer,
 * so the second would press something that the user never saw.
 */

/** A mouse's double click is the system's to judge. Not every browser counts taps, so these limits do. */
const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 14;

interface Press {
  readonly event: PointerEvent;
  /** The control under the pointer, if it is one that is meant to be pressed fast, such as Undo. */
  readonly repeater: Element | null;
}

let earlier: Press | undefined;
let latest: Press | undefined;
let second = false;

/** Whether the press in hand is the second half of a double click or tap. */
export function isSecondPress(): boolean {
  return second;
}

function notePointer(event: PointerEvent): void {
  earlier = latest;
  latest = { event, repeater: (event.target as Element).closest("[data-repeats]") };
  second =
    event.pointerType === "touch" &&
    earlier !== undefined &&
    event.timeStamp - earlier.event.timeStamp < DOUBLE_TAP_MILLISECONDS &&
    Math.hypot(event.clientX - earlier.event.clientX, event.clientY - earlier.event.clientY) < DOUBLE_TAP_PIXELS;
}

function noteMouse({ detail }: MouseEvent): void {
  if (latest?.event.pointerType !== "touch") second = detail > 1;
}

function dropSecondClick(event: MouseEvent): void {
  const byPointer = event.detail > 0;
  const repeats = latest?.repeater && latest.repeater === earlier?.repeater;
  if (!second || !byPointer || repeats) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function mergeDoubleClicks(): void {
  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("mousedown", noteMouse, { capture: true });
  addEventListener("click", dropSecondClick, { capture: true });
}
