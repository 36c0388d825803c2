import {
  boxAround,
  type Category,
  CELL,
  freeDotsOf,
  type Game,
  isFreeVariant,
  knownRecords,
  RULES,
  type Variant,
} from "@krechy/shared";
import type { JSX } from "preact";
import { rulingPath } from "../board/camera.ts";
import { GameMarks, Ghost, Highlight } from "../board/marks.tsx";
import { words } from "../language/language.ts";

export function Rules({ category }: { category: Category }): JSX.Element {
  const { variant } = category;
  const { published } = knownRecords(category);
  const { length, touching, dotAnywhere } = RULES[variant];
  return (
    <details open>
      <summary>{words.rules.title}</summary>
      <MovePicture variant={variant} label={words.rules.picture(length)} />
      <p>{words.rules.text(length, touching)}</p>
      {dotAnywhere && (
        <>
          <MovePicture variant={variant} label={words.rules.sparePicture} spare />
          <p>
            {words.rules.dotAnywhere(variant)} {published && words.record.published(published)}
          </p>
        </>
      )}
      {isFreeVariant(variant) && (
        <p>
          {words.rules.freeStart(variant, freeDotsOf(category))} {published && words.record.published(published)}
        </p>
      )}
    </details>
  );
}

export function Keys(): JSX.Element {
  return (
    <details>
      <summary>{words.keys.title}</summary>
      <dl class="facts keys">
        {words.keys.list.flatMap(([keys, meaning]) => [
          <dt key={keys}>
            <kbd>{keys}</kbd>
          </dt>,
          <dd key={meaning}>{meaning}</dd>,
        ])}
      </dl>
    </details>
  );
}

/** A row of dots before and after the move that completes it, or that finds it complete if the line is `spare`. */
function MovePicture({ variant, label, spare }: { variant: Variant; label: string; spare?: boolean }): JSX.Element {
  const { length } = RULES[variant];
  const start = Array.from({ length: spare ? length : length - 1 }, (_, x) => ({ x, y: 0 }));
  const end = { x: length - 1, y: 0 };
  const move = { dot: spare ? { x: 1, y: 1 } : end, from: { x: 0, y: 0 }, to: end };
  const after: Game = { variant, start, moves: [move] };
  const { x, y, width, height } = boxAround(after, 0.7);
  const shift = (length + 1) * CELL;
  const whole = { width: width + shift, height };
  return (
    <svg class="move-picture" viewBox={`${x} ${y} ${whole.width} ${height}`} role="img" aria-label={label}>
      <path class="ruling" d={rulingPath({ x: shift, y: 0, scale: 1 }, whole)} />
      {spare && <Highlight class="spare" line={move} />}
      <Ghost class="aimed" move={move} />
      <GameMarks game={{ ...after, moves: [] }} numbers />
      <path class="cursor" d={`M${length * CELL - 12} 0h24m-8-8 8 8-8 8`} />
      <g transform={`translate(${shift})`}>
        <GameMarks game={after} numbers markLast={false} />
      </g>
    </svg>
  );
}
