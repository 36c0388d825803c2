/** The dialogs that start a hunt and resume one. Their fields come from the tables of strategies, limits and settings. */
import {
  accepts,
  DEFAULT_STRATEGY,
  DEFAULT_VARIANT,
  FREE_DOTS,
  findsGames,
  freeDotsOf,
  type Game,
  type HuntView,
  hasSearch,
  huntRequestSchema,
  huntSchema,
  isFreeVariant,
  isSymmetric,
  type Metadata,
  replay,
  type Settings,
  STRATEGY_TABLE,
  type Strategy,
  strategiesAfter,
  strategiesOf,
  type Terms,
  VARIANTS,
  type Variant,
  writeTranscript,
} from "@krechy/shared";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { portableText } from "../files/link.ts";
import { words } from "../language/language.ts";
import { NumberField, Select, Switch } from "../ui/controls.tsx";
import { ask } from "../ui/dialog.tsx";
import { FigureSelect } from "../ui/figure-select.tsx";
import { announce, complain } from "../ui/notice.tsx";
import { pickHunt } from "../view.ts";
import { noteHunt, standstill } from "./connection.ts";
import { useTermChanges } from "./housekeeping.tsx";
import { LimitFields, NameField, SettingFields, ShareFields } from "./hunt-fields.tsx";
import { RequestForm, type RequestFormProps } from "./request-form.tsx";
import { takeBackChanges, takeBackStart } from "./take-back.ts";

type Close = (hunt?: HuntView) => void;

const MAX_DEPTH = huntRequestSchema.shape.depth.unwrap().maxValue as number;

/** The board that a hunt starts from. */
interface Given {
  readonly position: Game;
  /** The whole game that the position is a part of. A proof or a backtracking hunt has it to beat. */
  readonly line: Game;
  readonly metadata?: Metadata;
}

const isFinished = (game: Game): boolean => replay(game).position.legalMoves().length === 0;

/** Asks for a hunt's settings and starts it, from a position or from nothing. */
export async function startHunt(given?: Given): Promise<void> {
  if (given && strategiesFrom(given.position).length === 0) return void complain(words.farm.finished);
  const hunt = await ask<HuntView>(words.farm.newHunt, (close) => <StartForm given={given} close={close} />);
  if (!hunt) return;
  noteHunt(hunt);
  pickHunt(hunt.id);
  const { started, startedIdle, standstills } = words.farm;
  const cause = standstill.value;
  announce(cause ? startedIdle(hunt.id, standstills[cause].brief) : started(hunt.id));
}

/** Asks for limits in place of those that the hunt has reached, and goes on with it. */
export async function extendHunt(hunt: HuntView): Promise<void> {
  const resumed = await ask<HuntView>(words.watch.resume(hunt.id), (close) => <ResumeForm hunt={hunt} close={close} />);
  if (resumed) noteHunt(resumed);
}

function canBeSymmetric(strategy: Strategy, variant: Variant, position?: Game): boolean {
  const isFit = !position || isSymmetric(position);
  return isFit && hasSearch({ strategy, variant, symmetric: true });
}

/** From the end of a game there is only the way back. */
function strategiesFrom(position: Game): Strategy[] {
  const suitable = strategiesAfter(position.variant);
  return isFinished(position) ? suitable.filter((strategy) => accepts(strategy, "backwards")) : suitable;
}

/** The request's fields for the given game. A proof with no prefix goes backwards. */
function fieldsOf({ position, line, metadata }: Given, beatsEnding: boolean, backwards: boolean): object {
  const from = beatsEnding && line.moves.length > 0 ? portableText(line, metadata) : writeTranscript(position);
  // The transcript of the bare cross is empty, and a hunt from there is given no game at all.
  return from ? { from, prefix: backwards ? undefined : position.moves.length } : {};
}

function describeTask({ position, line }: Given, beatsEnding: boolean, backwards: boolean): string {
  const [fixed, score] = [position.moves.length, line.moves.length];
  if (backwards) return words.farm.provesBackwards(score);
  if (beatsEnding && score > fixed) return words.farm.provesEnding(fixed, score);
  return (isFreeVariant(position.variant) ? words.farm.fromStart : words.farm.fromPosition)(fixed);
}

function StartForm({ given, close }: { given?: Given; close: Close }): JSX.Element {
  const position = given?.position;
  const [variant, setVariant] = useState(position?.variant ?? DEFAULT_VARIANT);
  const [picked, pick] = useState<Strategy>(DEFAULT_STRATEGY);
  const [symmetric, setSymmetric] = useState(false);
  const [figure, setFigure] = useState("cross");
  const [dots, setDots] = useState<number>();
  const [terms, setTerms] = useState<Terms>({});
  const [settings, setSettings] = useState<Settings>({});
  const [seed, setSeed] = useState<number>();
  const [depth, setDepth] = useState<number>();
  const [goesBack, setGoesBack] = useState(false);
  const suitable = position ? strategiesFrom(position) : strategiesOf(variant);
  const strategy = suitable.find((name) => name === picked) ?? (suitable[0] as Strategy);
  const has = {
    symmetric: figure === "cross" && canBeSymmetric(strategy, variant, position),
    seed: accepts(strategy, "seed"),
    depth: accepts(strategy, "depth"),
  };
  const isProof = accepts(strategy, "backwards");
  const beatsEnding = STRATEGY_TABLE[strategy].exhaustive && findsGames(strategy);
  const isAtEnd = position !== undefined && isFinished(position);
  const backwards = isProof && (goesBack || isAtEnd);
  const body = {
    variant,
    strategy,
    ...(given ? fieldsOf(given, beatsEnding, backwards) : { start: isFreeVariant(variant) ? dots : figure }),
    ...terms,
    ...(!STRATEGY_TABLE[strategy].exhaustive && { audit: undefined }),
    ...(has.symmetric && symmetric && { symmetric }),
    ...(has.seed && { seed }),
    ...(has.depth && { depth }),
    settings: Object.fromEntries(
      Object.entries(settings).filter(([name]) => name in STRATEGY_TABLE[strategy].settings),
    ),
  };
  return (
    <RunForm path="api/hunts" body={body} action={words.farm.start} close={close} onLate={takeBackStart}>
      {given && (
        <p>
          {isAtEnd && words.farm.onlyBackwards} {describeTask(given, beatsEnding, backwards)}
        </p>
      )}
      <Select
        label={words.variant}
        value={variant}
        options={VARIANTS}
        nameOf={words.variantName}
        disabled={position !== undefined}
        onChange={setVariant}
      />
      {!position && !isFreeVariant(variant) && <FigureSelect variant={variant} value={figure} onChange={setFigure} />}
      <Select label={words.strategy} value={strategy} options={suitable} nameOf={words.strategyName} onChange={pick} />
      {!position && isFreeVariant(variant) && <p class="quiet">{words.farm.evolvesStart}</p>}
      {isProof && !isAtEnd && given && isFinished(given.line) && (
        <Switch label={words.farm.backwards} on={goesBack} onChange={setGoesBack} />
      )}
      {has.symmetric && <Switch label={words.farm.onlySymmetric} on={symmetric} onChange={setSymmetric} />}
      <div class="fields">
        <NameField values={terms} onChange={setTerms} />
        {!position && isFreeVariant(variant) && (
          <NumberField
            label={words.start.howMany}
            placeholder={String(freeDotsOf({ variant }))}
            min={FREE_DOTS.least}
            max={FREE_DOTS.most}
            value={dots}
            onChange={setDots}
          />
        )}
        {has.depth && (
          <NumberField label={words.farm.depth} required min={1} max={MAX_DEPTH} value={depth} onChange={setDepth} />
        )}
        {has.seed && (
          <NumberField label={words.farm.seed} placeholder={words.farm.drawn} min={0} value={seed} onChange={setSeed} />
        )}
      </div>
      <div class="fields">
        <LimitFields values={terms} onChange={setTerms} />
      </div>
      {/* A closed group could not show which of its fields keeps the form from being sent. */}
      <details class="more-settings" onInvalidCapture={({ currentTarget }) => currentTarget.setAttribute("open", "")}>
        <summary>{words.farm.moreSettings}</summary>
        <ShareFields strategy={strategy} values={terms} onChange={setTerms} />
        <SettingFields strategy={strategy} values={settings} onChange={setSettings} />
      </details>
    </RunForm>
  );
}

function ResumeForm({ hunt, close }: { hunt: HuntView; close: Close }): JSX.Element {
  const { changes, ...fields } = useTermChanges(hunt);
  return (
    <RunForm
      path={`api/hunts/${hunt.id}/resume`}
      body={changes}
      action={words.farm.resume}
      close={close}
      onLate={(after) => takeBackChanges("resume", hunt, after, changes)}
    >
      <p>{words.farm.raiseLimits}</p>
      <div class="fields">
        <LimitFields resumed={hunt} {...fields} />
      </div>
    </RunForm>
  );
}

/** Sets a hunt running. */
function RunForm({ children, ...props }: Omit<RequestFormProps<HuntView>, "schema">): JSX.Element {
  return (
    <RequestForm {...props} schema={huntSchema}>
      {children}
      {standstill.value && <p class="quiet">{words.farm.willWait(words.farm.standstills[standstill.value].brief)}</p>}
    </RequestForm>
  );
}
