/** Play in a free variant, before the first move: the player chooses the starting dots. */
import {
  cross,
  dotsOfStart,
  FIGURE_NAMES,
  freeDotsOf,
  type Point,
  replay,
  START_LIMITS,
  samePoint,
} from "@krechy/shared";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { words } from "../language/language.ts";
import { prefer, preferences } from "../preferences.ts";
import { Button, Figure, NumberField, Problem, Section, Switch } from "../ui/controls.tsx";
import { storageRefused } from "../ui/saved-signal.ts";
import { useUndoKeys } from "./keys.ts";
import { Keys, Rules } from "./rules.tsx";
import { playFromDraft, replaceWork, session } from "./saved-games.ts";
import { StartBoard } from "./start-board.tsx";
import { draftHistory, fitsInFile, type StartDraft, setDraft, sketchOf, stepDraft } from "./start-draft.ts";
import { VariantSelect } from "./variant-select.tsx";

type Dots = readonly Point[];

export function StartEditor({ draft }: { draft: StartDraft }): JSX.Element {
  const { hints } = preferences.value;
  const present = session.value.line;
  const { variant, start, dots = freeDotsOf({ variant }) } = draft;
  const sketch = useMemo(() => sketchOf(draft), [draft]);
  const legalMoves = useMemo(() => (start.length > 0 ? replay(sketch).position.legalMoves() : []), [sketch]);
  const [sheet, setSheet] = useState<Dots>(() => (start.length >= dots / 2 ? start : roomAround(draft)));
  const history = draftHistory.value;

  const beginFrom = async (layout: Dots): Promise<void> => {
    const next = { variant, start: layout, dots: layout.length || dots };
    if ((await replaceWork({ draft: next })) && layout.length > 0) setSheet(layout);
  };
  const toggle = (point: Point): boolean => {
    const others = start.filter((dot) => !samePoint(dot, point));
    const next = { ...draft, start: others.length < start.length ? others : [...start, point] };
    const fits = fitsInFile(next);
    if (fits) setDraft(next);
    return fits;
  };
  useUndoKeys(stepDraft);

  return (
    <div class="desk">
      <StartBoard key={sheet} sketch={sketch} sheet={sheet} legalMoves={legalMoves} dots={dots} onToggle={toggle} />
      <div class="panel">
        <div class="stack">
          <dl class="figures">
            <Figure name="dots" label={words.start.dots} value={words.start.placed(start.length, dots)} />
            <Figure name="open" label={words.movesOpen} value={legalMoves.length} />
          </dl>
          <Button primary icon="play" disabled={start.length !== dots} onClick={() => playFromDraft(draft)}>
            {words.start.play}
          </Button>
          <div class="row fill">
            <Button icon="undo" repeats disabled={history.undo.length === 0} onClick={() => stepDraft(-1)}>
              {words.play.undo}
            </Button>
            <Button icon="redo" repeats disabled={history.redo.length === 0} onClick={() => stepDraft(1)}>
              {words.play.redo}
            </Button>
          </div>
          <Switch label={words.play.hints} on={hints} onChange={(on) => prefer({ hints: on })} />
          {storageRefused.value && <Problem>{words.play.notStored}</Problem>}
        </div>
        <Section title={words.start.beginFrom}>
          <div class="row fill">
            {FIGURE_NAMES.map((name) => (
              <Button key={name} onClick={() => beginFrom(dotsOfStart(name, variant))}>
                {words.start.figureName(name)}
              </Button>
            ))}
          </div>
          <div class="row fill">
            <Button onClick={() => beginFrom([])}>{words.start.empty}</Button>
            <Button onClick={() => beginFrom(present.start)}>{words.start.present}</Button>
          </div>
        </Section>
        <Section title={words.play.game}>
          <VariantSelect value={variant} />
          <NumberField
            key={sheet}
            label={words.start.howMany}
            min={1}
            max={START_LIMITS.dots}
            value={dots}
            onChange={(count = 0) => Number.isInteger(count) && count > 0 && setDraft({ ...draft, dots: count })}
          />
          <Button icon="close" onClick={() => replaceWork({ draft: null })}>
            {words.computer.back}
          </Button>
        </Section>
        <Rules category={{ variant, figure: `${dots}-dots` }} />
        <Keys />
      </div>
    </div>
  );
}

/** A few dots give no sheet to speak of, so they get one as large as the cross. */
function roomAround({ variant, start: [first] }: StartDraft): Dots {
  if (!first) return cross(variant);
  return [-5, 5].map((shift) => ({ x: first.x + shift, y: first.y + shift }));
}
