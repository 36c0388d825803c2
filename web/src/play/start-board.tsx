/** The board on which starting dots are added and removed, with the line of advice under it. */
import { boundsOf, formatPoint, type Game, type Move, type Point, START_DOT_RADIUS, samePoint } from "@krechy/shared";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/board.tsx";
import { nearestPoint } from "../board/camera.ts";
import { CrossOut, Cursor, discsPath, Ring } from "../board/marks.tsx";
import { words } from "../language/language.ts";
import { preferences } from "../preferences.ts";
import { ARROWS, isConfirmKey } from "./keys.ts";
import { replacements } from "./saved-games.ts";

/** In squares: how far outside the sheet a dot is still in view, so that the paper need not move. */
const SHEET_MARGIN = 2;

interface StartBoardProps {
  readonly sketch: Game;
  /** The dots that the view makes room for, even once they are removed. */
  readonly sheet: readonly Point[];
  readonly legalMoves: readonly Move[];
  /** How many are to be placed. */
  readonly dots: number;
  /** Returns whether the dot could be added or removed. */
  readonly onToggle: (point: Point) => boolean;
}

export function StartBoard({ sketch, sheet, legalMoves, dots, onToggle }: StartBoardProps): JSX.Element {
  const { hints } = preferences.value;
  const [aim, setAim] = useState<{ point: Point; byKeys: boolean }>();
  const [refusal, setRefusal] = useState<{ point: Point; sketch: Game }>();
  const refused = refusal?.sketch === sketch ? refusal.point : undefined;
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // On a phone the controls that lay out a sheet are far below it.
    stage.current?.scrollIntoView({ block: "nearest" });
  }, [replacements.value]);
  // Not sooner, or this would take the focus on its way from one list of variants to the next.
  useEffect(() => {
    if (document.activeElement === document.body) stage.current?.querySelector<HTMLElement>(".paper")?.focus();
  }, [replacements.value]);

  const { start } = sketch;
  const { minX, minY, maxX, maxY } = boundsOf(sheet);
  const cursor = aim?.byKeys ? aim.point : undefined;
  const isFarOut = ({ x, y }: Point): boolean => Math.max(minX - x, x - maxX, minY - y, y - maxY) > SHEET_MARGIN;
  const frame = { ...sketch, start: [...sheet, ...[...start, ...(cursor ? [cursor] : [])].filter(isFarOut)] };
  const hasDot = (point: Point): boolean => start.some((dot) => samePoint(dot, point));

  const toggle = (point: Point): void => setRefusal(onToggle(point) ? undefined : { point, sketch });
  const press = (key: string): boolean => {
    const here = aim?.point ?? { x: minX, y: minY };
    const arrow = ARROWS[key];
    if (!arrow && !isConfirmKey(key)) return false;
    setRefusal(undefined);
    setAim({ point: arrow ? { x: here.x + arrow.x, y: here.y + arrow.y } : here, byKeys: true });
    if (!arrow && aim) toggle(here);
    return true;
  };
  const hover = (place: Point | undefined): void => {
    const point = place && nearestPoint(place);
    if (!point || !aim || aim.byKeys || !samePoint(point, aim.point)) setAim(point && { point, byKeys: false });
  };

  const advice = (): string => {
    const missing = dots - start.length;
    if (refused) return words.start.tooFar;
    if (cursor) return words.start.cursor(formatPoint(cursor), hasDot(cursor));
    if (missing !== 0) return missing > 0 ? words.start.add(missing) : words.start.remove(-missing);
    return legalMoves.length > 0 ? words.start.ready : words.start.noMove;
  };
  const openDots = legalMoves.map(({ dot }) => dot);

  return (
    <div ref={stage} class="stage can-play">
      <Board
        game={sketch}
        frame={frame}
        sheet={replacements.value}
        label={words.start.boardLabel}
        numbers={false}
        follow={cursor}
        onTap={(place) => toggle(nearestPoint(place))}
        onHover={hover}
        onKey={press}
        under={hints && <path class="hints" d={discsPath(openDots, 6)} />}
        over={
          <>
            {aim && !cursor && <Ring class="pointed" point={aim.point} radius={START_DOT_RADIUS + 4} />}
            {cursor && <Cursor point={cursor} />}
            {refused && <CrossOut point={refused} />}
          </>
        }
      />
      <div class={refused ? "advice refused" : "advice"}>
        <p role="status">
          <b>{words.start.placed(start.length, dots)}.</b> {advice()}
        </p>
      </div>
    </div>
  );
}
