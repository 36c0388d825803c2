/** A game on squared paper that can be zoomed and panned. It knows no rules: the caller supplies what to overlay. */
import type { Game, Point } from "@krechy/shared";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { words } from "../language/language.ts";
import { IconButton } from "../ui/controls.tsx";
import { useSize } from "../ui/use-size.ts";
import { type Camera, fitCamera, isInView, panBy, paperAt, reveal, rulingPath, zoomAt } from "./camera.ts";
import { bindGestures, type GestureListener } from "./gestures.ts";
import { GameMarks } from "./marks.tsx";

const ZOOM_STEP = 1.35;

export interface BoardProps {
  readonly game: Game;
  /** The game to make room for, if not the one that is drawn. */
  readonly frame?: Game;
  /** When this changes, another game has come, and the view fits again whatever the user did to it. */
  readonly sheet?: unknown;
  readonly label: string;
  readonly numbers: boolean;
  readonly playerMoves?: number;
  readonly markLast?: boolean;
  /** The view jumps where it would glide, which costs far less to draw. */
  readonly still?: boolean;
  /** A point that is kept in view whenever it changes. */
  readonly follow?: Point;
  /** `place` is in squares, and not rounded. */
  readonly onTap?: (place: Point, byFinger: boolean) => void;
  readonly onHover?: (place: Point | undefined) => void;
  /** Returns whether it used the key. */
  readonly onKey?: (key: string) => boolean;
  /** Drawn below the game, so that numbers stay legible, and above it. */
  readonly under?: ComponentChildren;
  readonly over?: ComponentChildren;
}

export function Board(props: BoardProps): JSX.Element {
  const { game, frame = game, numbers, playerMoves, markLast, follow } = props;
  const paper = useRef<HTMLDivElement>(null);
  const size = useSize(paper);
  // Until the user takes the camera, it fits the game. It glides except under the user's hand.
  const [taken, setTaken] = useState<{ camera: Camera; glide: boolean }>();
  const fitted = useMemo(() => fitCamera(frame, size), [frame, size]);
  const camera = taken?.camera ?? fitted;
  const steer = (change: (camera: Camera) => Camera, glide: boolean): void =>
    setTaken((before) => ({ camera: change(before?.camera ?? fitted), glide }));

  const playedByHand = useRef(false);
  const gestures: GestureListener = {
    tap: (pixel, byFinger) => {
      playedByHand.current = true;
      props.onTap?.(paperAt(camera, pixel), byFinger);
    },
    hover: (pixel) => props.onHover?.(pixel && paperAt(camera, pixel)),
    pan: (pixels) => steer((from) => panBy(from, pixels), false),
    zoom: (factor, pixel) => steer((from) => zoomAt(from, factor, pixel), false),
    takesSwipes: () => taken !== undefined,
  };
  const listener = useRef(gestures);
  listener.current = gestures;
  useLayoutEffect(() => bindGestures(paper.current as HTMLElement, () => listener.current), []);
  useLayoutEffect(() => {
    if (!follow || !taken) return;
    // The next tap is already aimed, so the paper must not slide from under it.
    if (!playedByHand.current || !isInView(camera, follow, size)) steer((from) => reveal(from, follow, size), true);
  }, [follow?.x, follow?.y]);

  useLayoutEffect(() => setTaken(undefined), [props.sheet]);

  const zoomIn = (): void => steer((from) => zoomAt(from, ZOOM_STEP), true);
  const zoomOut = (): void => steer((from) => zoomAt(from, 1 / ZOOM_STEP), true);
  const fit = (): void => setTaken(undefined);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    playedByHand.current = false;
    const zoom = { "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": fit }[event.key];
    zoom?.();
    if (zoom || props.onKey?.(event.key)) event.preventDefault();
  };

  const marks = useMemo(
    () => <GameMarks game={game} numbers={numbers} playerMoves={playerMoves} markLast={markLast} />,
    [game, numbers, playerMoves, markLast],
  );
  const ruling = useMemo(() => rulingPath(camera, size), [camera, size]);
  const { x, y, scale } = camera;
  const transform = `translate(${size.width / 2 - x * scale}px,${size.height / 2 - y * scale}px) scale(${scale})`;

  return (
    <div class="board">
      <div
        ref={paper}
        class={taken ? "paper" : "paper lets-scroll"}
        role="application"
        aria-label={props.label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is steered by keys.
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <svg aria-hidden="true">
          {size.width > 0 && (
            <g class={props.still || taken?.glide === false ? "camera" : "camera glides"} style={{ transform }}>
              <path class="ruling" d={ruling} />
              <g>{props.under}</g>
              <g class="marks">{marks}</g>
              <g>{props.over}</g>
            </g>
          )}
        </svg>
      </div>
      <div class="zoom">
        <IconButton icon="plus" repeats label={words.board.zoomIn} onClick={zoomIn} />
        <IconButton icon="minus" repeats label={words.board.zoomOut} onClick={zoomOut} />
        <IconButton icon="fit" label={words.board.fit} onClick={fit} disabled={!taken} />
      </div>
    </div>
  );
}
