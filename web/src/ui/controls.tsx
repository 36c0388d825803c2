import type { ButtonHTMLAttributes, ComponentChildren, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./icons.tsx";

type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "onClick" | "disabled"> & {
  icon?: IconName;
  primary?: boolean;
  /** A disabled button can still hold the focus, so that the keyboard keeps its place. */
  disabled?: boolean;
  /** Each click of a quick series counts. Elsewhere a double click is one click. */
  repeats?: boolean;
  /** If it returns a promise, the button takes no other press until that settles. */
  onClick?: (event: MouseEvent) => unknown;
};

export function Button({ icon, primary, disabled, repeats, onClick, children, ...rest }: ButtonProps): JSX.Element {
  const [busy, setBusy] = useState(false);
  const press = (event: MouseEvent): void => {
    if (disabled || busy) {
      event.preventDefault();
      return;
    }
    const outcome = onClick?.(event);
    if (!(outcome instanceof Promise)) return;
    setBusy(true);
    void outcome.finally(() => setBusy(false));
  };
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      aria-disabled={disabled || busy || undefined}
      data-repeats={repeats || undefined}
      onClick={press}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }): JSX.Element {
  return <Button class="button square" aria-label={label} title={label} {...rest} />;
}

interface FilePickerProps {
  readonly label: string;
  readonly multiple?: boolean;
  readonly folder?: boolean;
  readonly onPick: (files: File[]) => void;
}

export function FilePicker({ label, multiple, folder = false, onPick }: FilePickerProps): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.length) onPick([...input.files]);
    input.value = "";
  };
  return (
    <>
      <Button icon="open" onClick={() => picker.current?.click()}>
        {label}
      </Button>
      <input ref={picker} type="file" multiple={multiple} hidden onChange={pick} {...{ webkitdirectory: folder }} />
    </>
  );
}

/** A form's handler, which keeps the browser from sending the form itself. */
export function onSubmit(act: () => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    act();
  };
}

export function Switch(props: { label: string; on: boolean; onChange: (on: boolean) => void }): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={props.on}
        aria-checked={props.on}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface SelectProps<Value extends string> {
  /** If the list is replaced by another of this name, the focus passes to that one. */
  readonly name?: string;
  readonly label: string;
  readonly value: Value;
  readonly options: readonly Value[];
  readonly nameOf: (option: Value) => string;
  readonly onChange: (option: Value) => void;
  readonly disabled?: boolean;
}

export function Select<Value extends string>(props: SelectProps<Value>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        name={props.name}
        value={props.value}
        disabled={props.disabled}
        onChange={({ currentTarget: select }) => {
          const picked = select.value as Value;
          // The owner may ask first and be told no, so the box shows the old value until it is given the new one.
          select.value = props.value;
          props.onChange(picked);
        }}
      >
        {props.options.map((option) => (
          <option key={option} value={option}>
            {props.nameOf(option)}
          </option>
        ))}
      </select>
    </div>
  );
}

export interface NumberFieldProps {
  readonly label: string;
  readonly placeholder?: string;
  readonly value: number | undefined;
  readonly min: number;
  readonly max?: number;
  /** Whole numbers unless told. */
  readonly step?: number | "any";
  readonly required?: boolean;
  readonly onChange: (value: number | undefined) => void;
}

/** A number within limits. Its form refuses to be sent with anything else. */
export function NumberField({ label, value, max = Number.MAX_SAFE_INTEGER, ...props }: NumberFieldProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        type="number"
        inputMode={props.step === undefined ? "numeric" : "decimal"}
        step={props.step}
        required={props.required}
        min={props.min}
        max={max}
        placeholder={props.placeholder}
        defaultValue={value}
        onInput={({ currentTarget: input }) => props.onChange(input.value === "" ? undefined : input.valueAsNumber)}
      />
    </label>
  );
}

export function Section(props: { title: string; class?: string; children: ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <section class={props.class} aria-labelledby={id}>
      <h2 id={id}>{props.title}</h2>
      {props.children}
    </section>
  );
}

/** One figure in a `<dl class="figures">`. */
export function Figure(props: { name: string; label: string; value: ComponentChildren }): JSX.Element {
  return (
    <div>
      <dt>{props.label}</dt>
      <dd data-figure={props.name}>{props.value}</dd>
    </div>
  );
}

export function Problem({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="problem" role="alert">
      <Icon name="warning" />
      <div>{children}</div>
    </div>
  );
}
