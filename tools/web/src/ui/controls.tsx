// The parts of a form, each large enough for a thumb and labelled for a screen reader.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { title, vocabulary } from "../library/vocabulary";
import { Dot } from "./Faction";
import { Icon } from "./Icon";

/** A name, which is shown by its title; or a value with a label. */
export type Option = string | { value: string; label: string; group?: string };

interface Field<Value> {
  label: string;
  hint?: string;
  value: Value;
  onChange(value: Value): void;
}

const spelled = (option: Option) =>
  typeof option === "string" ? { value: option, label: title(option), group: undefined } : option;

const Hint = ({ id, text }: { id: string; text?: string }) =>
  text ? <small id={id}>{text}</small> : null;

function Chips(props: {
  label: string;
  hint?: string;
  type: "radio" | "checkbox";
  options: readonly Option[];
  isOn(value: string): boolean;
  onTap(value: string): void;
}) {
  const id = useId();
  return (
    <fieldset class="field" aria-describedby={props.hint && id}>
      <legend>{props.label}</legend>
      <Hint id={id} text={props.hint} />
      <div class="chips">
        {props.options.map(spelled).map(({ value, label }) => (
          <label class="chip" key={value}>
            <input
              type={props.type as "radio"}
              name={id}
              checked={props.isOn(value)}
              onChange={() => props.onTap(value)}
            />
            {vocabulary.names.faction.includes(value) && <Dot faction={value} />}
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** One of a few, all in sight. */
export function Choice({
  value,
  onChange,
  ...rest
}: Field<string> & { options: readonly Option[] }) {
  return <Chips {...rest} type="radio" isOn={(other) => other === value} onTap={onChange} />;
}

/** Any of a few, in the order tapped. */
export function Choices({
  value,
  onChange,
  ...rest
}: Field<readonly string[]> & { options: readonly Option[] }) {
  const flip = (item: string) =>
    onChange(value.includes(item) ? value.filter((other) => other !== item) : [...value, item]);
  return <Chips {...rest} type="checkbox" isOn={(item) => value.includes(item)} onTap={flip} />;
}

/** One of many, in the device's own picker. */
export function Select({
  label,
  hint,
  value,
  onChange,
  options,
}: Field<string> & { options: readonly Option[] }) {
  const id = useId();
  const all = options.map(spelled);
  const within = (group?: string) =>
    all
      .filter((option) => option.group === group)
      .map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ));
  return (
    <div class="field inline">
      <div>
        <label for={id}>{label}</label>
        <Hint id={`${id}-hint`} text={hint} />
      </div>
      <select
        id={id}
        value={value}
        aria-describedby={hint && `${id}-hint`}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {[...new Set(all.map((option) => option.group))].map((group) =>
          group ? (
            <optgroup key={group} label={group}>
              {within(group)}
            </optgroup>
          ) : (
            within()
          ),
        )}
      </select>
    </div>
  );
}

interface Range {
  least?: number;
  most?: number;
  step?: number;
  /** Makes it optional: one step below the least, it is left out. */
  onClear?(): void;
}

export function Stepper(
  props: Omit<Field<number>, "value"> & Range & { value: number | undefined },
) {
  const { label, hint, value, onChange, onClear, least = 0, most = 99, step = 1 } = props;
  const id = useId();
  const set = (number: number) =>
    onChange(Math.min(most, Math.max(least, Math.round(number / step) * step)));
  const atLeast = value === undefined || value <= least;
  return (
    <div class="field inline">
      <div>
        <label for={id}>{label}</label>
        <Hint id={`${id}-hint`} text={hint} />
      </div>
      <div class="stepper">
        <button
          type="button"
          aria-label={`${label}: less`}
          disabled={onClear ? value === undefined : atLeast}
          onClick={() => (atLeast ? onClear?.() : set(value - step))}
        >
          <Icon name="minus" />
        </button>
        <input
          id={id}
          type="number"
          inputMode={least < 0 ? undefined : "decimal"}
          min={least}
          max={most}
          step={step}
          value={value ?? ""}
          placeholder="–"
          aria-describedby={hint && `${id}-hint`}
          onFocus={(event) => event.currentTarget.select()}
          onInput={({ currentTarget: { valueAsNumber: typed } }) => {
            if (Number.isNaN(typed)) onClear?.();
            else if (typed >= least) set(typed);
          }}
          onBlur={(event) => {
            event.currentTarget.value = `${value ?? ""}`;
          }}
        />
        <button
          type="button"
          aria-label={`${label}: more`}
          disabled={value !== undefined && value >= most}
          onClick={() => set((value ?? 0) + step)}
        >
          <Icon name="plus" />
        </button>
      </div>
    </div>
  );
}

export function Toggle({ label, hint, value, onChange }: Field<boolean>) {
  const id = useId();
  return (
    <div class="field inline">
      <div>
        <label for={id}>{label}</label>
        <Hint id={`${id}-hint`} text={hint} />
      </div>
      <input
        id={id}
        class="toggle"
        type="checkbox"
        checked={value}
        aria-describedby={hint && `${id}-hint`}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </div>
  );
}

export function TextField({ label, hint, value, onChange }: Field<string>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <Hint id={`${id}-hint`} text={hint} />
      <input
        id={id}
        type="text"
        autocomplete="off"
        value={value}
        aria-describedby={hint && `${id}-hint`}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}

export function FileButton(props: {
  children: ComponentChildren;
  primary?: boolean;
  multiple?: boolean;
  onFiles(files: File[]): void;
}) {
  return (
    <label class={props.primary ? "button primary" : "button"}>
      <input
        type="file"
        multiple={props.multiple}
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])];
          input.value = ""; // so that the same file may be chosen again
          if (files.length > 0) props.onFiles(files);
        }}
      />
      <Icon name="file" />
      {props.children}
    </label>
  );
}
