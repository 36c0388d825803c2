/** A hunt's terms and settings, as fields of a form and as lines of text. A new limit needs only its words. */
import {
  DEFAULT_AUDIT,
  DEFAULT_WEIGHT,
  type HuntView,
  LIMIT_NAMES,
  LIMIT_TABLE,
  type LimitKind,
  MAX_GAME_MOVES,
  MAX_NAME_LENGTH,
  type Settings,
  STRATEGY_TABLE,
  type Strategy,
  type Terms,
  termsSchema,
} from "@krechy/shared";
import type { JSX } from "preact";
import { words } from "../language/language.ts";
import { NumberField, type NumberFieldProps } from "../ui/controls.tsx";

interface Presentation {
  /** The farm's units in one unit of the field: times are typed in minutes. */
  readonly scale: number;
  readonly least: number;
  readonly most?: number;
  readonly step?: "any";
  readonly format: "whole" | "duration" | "compact";
  /** Whether a hunt's line gives the measure even when it has no limit. */
  readonly alwaysShown?: true;
}

const KINDS: Readonly<Record<LimitKind, Presentation>> = {
  score: { scale: 1, least: 1, most: MAX_GAME_MOVES, format: "whole" },
  seconds: { scale: 60, least: 0, step: "any", format: "duration", alwaysShown: true },
  count: { scale: 1, least: 1, format: "compact" },
};

const WEIGHTS = termsSchema.shape.weight.unwrap();

/** A field shows 100 s as 1.667 minutes. What the user leaves alone is not sent, so nothing is lost by this. */
const rounded = (value: number): number => Number(value.toFixed(3));

interface FieldsProps<Values> {
  readonly values: Values;
  readonly onChange: (values: Values) => void;
}

type StrategyFieldsProps<Values> = FieldsProps<Values> & { readonly strategy: Strategy };

/** An empty field is no limit. A limit that the `resumed` hunt has reached must be raised or emptied. */
export function LimitFields({ resumed, values, onChange }: FieldsProps<Terms> & { resumed?: HuntView }): JSX.Element {
  const fields = LIMIT_NAMES.map((name) => {
    const { kind, gauge } = LIMIT_TABLE[name];
    const { scale, least, most, step } = KINDS[kind];
    const [spent, old] = [resumed?.[gauge] ?? 0, resumed?.[name] ?? Infinity];
    return (
      <NumberField
        key={name}
        label={words.farm.limits[name].field}
        placeholder={words.noLimit}
        min={spent >= old ? Math.floor(spent / scale) + 1 : least}
        max={most}
        step={step}
        value={values[name] && rounded(values[name] / scale)}
        onChange={(value) => onChange({ ...values, [name]: value && value * scale })}
      />
    );
  });
  return <>{fields}</>;
}

export function NameField({ values, onChange }: FieldsProps<Terms>): JSX.Element {
  return (
    <label class="field">
      {words.farm.name}
      <input
        maxLength={MAX_NAME_LENGTH}
        placeholder={words.farm.optional}
        defaultValue={values.name}
        onInput={({ currentTarget }) => onChange({ ...values, name: currentTarget.value.trim() || undefined })}
      />
    </label>
  );
}

/** How much of the farm a hunt gets, and how much of an exhaustive one is done twice. */
export function ShareFields({ strategy, values, onChange }: StrategyFieldsProps<Terms>): JSX.Element {
  return (
    <>
      <ExplainedField
        meaning={words.farm.weight.meaning}
        label={words.farm.weight.name}
        placeholder={words.farm.exactly(DEFAULT_WEIGHT)}
        min={WEIGHTS.minValue as number}
        max={WEIGHTS.maxValue as number}
        step="any"
        value={values.weight}
        onChange={(weight) => onChange({ ...values, weight })}
      />
      {STRATEGY_TABLE[strategy].exhaustive && (
        <ExplainedField
          meaning={words.farm.audit.meaning}
          label={words.farm.audit.name}
          placeholder={words.farm.exactly(rounded(100 * DEFAULT_AUDIT))}
          min={0}
          max={100}
          step="any"
          value={values.audit && rounded(100 * values.audit)}
          onChange={(percent) => onChange({ ...values, audit: percent && percent / 100 })}
        />
      )}
    </>
  );
}

export function SettingFields({ strategy, values, onChange }: StrategyFieldsProps<Settings>): JSX.Element {
  const fields = Object.entries(STRATEGY_TABLE[strategy].settings).map(([name, setting]) => {
    const { least, most, whole, usual } = setting;
    return (
      <ExplainedField
        key={name}
        meaning={setting.words[words.language].meaning}
        label={setting.words[words.language].name}
        placeholder={words.farm.exactly(usual)}
        min={least}
        max={most}
        step={whole ? 1 : "any"}
        value={values[name]}
        onChange={(value) => onChange({ ...values, [name]: value })}
      />
    );
  });
  return <>{fields}</>;
}

function ExplainedField({ meaning, ...field }: NumberFieldProps & { meaning: string }): JSX.Element {
  return (
    <div class="fields explained">
      <NumberField {...field} />
      <small>{meaning}</small>
    </div>
  );
}

/** Such as "temperature 2" and "time 28 s / 1 h". */
export function describeFields(hunt: HuntView): string[] {
  const named = (name: string, value: number): string => `${name.toLowerCase()} ${words.farm.exactly(value)}`;
  const weight = hunt.weight === DEFAULT_WEIGHT ? [] : [named(words.farm.weight.name, hunt.weight)];
  const settings = Object.entries(STRATEGY_TABLE[hunt.strategy].settings).flatMap(([name, setting]) => {
    const value = hunt.settings[name];
    return value === undefined ? [] : named(setting.words[words.language].name, value);
  });
  const limits = LIMIT_NAMES.flatMap((name) => {
    const { kind, gauge } = LIMIT_TABLE[name];
    const { format, alwaysShown } = KINDS[kind];
    const amounts = [hunt[gauge], hunt[name]].filter((amount) => amount !== null).map(words[format]);
    return alwaysShown || hunt[name] !== null ? `${words.farm.limits[name].noun} ${amounts.join("\u00a0/\u00a0")}` : [];
  });
  return [...weight, ...settings, ...limits];
}
