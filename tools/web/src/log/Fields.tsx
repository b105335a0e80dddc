// A form for any event, made from its fields in the schema.
import { spots, title, vocabulary, worldsOf } from "../library/vocabulary";
import { Choice, Choices, type Option, Select, Stepper, TextField } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { eventType, type Field, isEnvelope, type Value, type Values } from "./schema";

const MOST_CHIPS = 9;
const OPTIONAL_IN_SIGHT = 3;
/** What is in sight, of the events whose first few fields are not the ones that a table needs. */
const USUAL: Record<string, string[]> = {
  game: ["title", "mode", "factions"],
  plan: ["faction", "dial", "half", "support", "leader", "weapon", "defense"],
  revival: ["faction", "normal", "elite", "free", "paid"],
};
const LEFT_OUT = { value: "", label: "–" };

interface Props<Held> {
  /** Names of other factions, and of their worlds, are not offered. Empty offers all. */
  seated: readonly string[];
  value: Held;
  onChange(value: Held): void;
}

/** What a new event or row starts as. */
export function blank(fields: Field[]): Values {
  const starts = fields.flatMap((field): [string, Value][] => {
    if (!field.required) return [];
    if (field.kind === "number") return [[field.name, Math.max(0, field.least)]];
    if (field.kind !== "rows") return [];
    return [
      [field.name, Array.from({ length: Math.max(1, field.least) }, () => blank(field.fields))],
    ];
  });
  return Object.fromEntries(starts);
}

export const blankEvent = (type: string): Values => ({ type, ...blank(eventType(type).fields) });

export function offered(names: readonly string[], seated: readonly string[]): string[] {
  const { faction, world } = vocabulary.names;
  const here = [...seated, ...worldsOf(seated)];
  return names.filter(
    (name) =>
      seated.length === 0 ||
      here.includes(name) ||
      !(faction.includes(name) || world.includes(name)),
  );
}

function NameInput({
  field,
  seated,
  value = "",
  onChange,
}: Props<string | undefined> & { field: Field }) {
  const shared = { label: title(field.name), hint: field.about, value, onChange };
  const names = offered(field.names, seated);
  if (field.required && !field.isPlace && names.length <= MOST_CHIPS)
    return <Choice {...shared} options={names} />;
  const territories: Option[] = field.isPlace
    ? spots().map((spot) => ({ value: spot, label: title(spot), group: "Territories" }))
    : [];
  return (
    <Select
      {...shared}
      options={[
        field.required ? { value: "", label: "Choose…" } : LEFT_OUT,
        ...names,
        ...territories,
      ]}
    />
  );
}

function Rows({
  field,
  seated,
  value = [],
  onChange,
}: Props<Values[] | undefined> & { field: Field }) {
  return (
    <fieldset class="field rows">
      <legend>{title(field.name)}</legend>
      <small>{field.about}</small>
      {value.map((row, index) => (
        <fieldset class="part stack" key={index} aria-label={`Row ${index + 1}`}>
          <Fields
            fields={field.fields}
            seated={seated}
            value={row}
            onChange={(changed) => onChange(value.with(index, changed))}
          />
          {value.length > field.least && (
            <button
              type="button"
              class="button plain"
              onClick={() => onChange(value.toSpliced(index, 1))}
            >
              <Icon name="remove" /> Remove this row
            </button>
          )}
        </fieldset>
      ))}
      {value.length < field.most && (
        <button
          type="button"
          class="button"
          onClick={() => onChange([...value, blank(field.fields)])}
        >
          <Icon name="plus" /> Add a row
        </button>
      )}
    </fieldset>
  );
}

function Pairs({
  field,
  seated,
  value = {},
  onChange,
}: Props<Values | undefined> & { field: Field }) {
  const set = (key: string, to: Value) =>
    onChange(
      Object.fromEntries(
        Object.entries({ ...value, [key]: to }).filter(
          ([, held]) => held !== undefined && held !== "",
        ),
      ),
    );
  const add = (key: string) => {
    const keyed = field.fields.find(({ name }) => name === key);
    set(key, offered(keyed?.names ?? [], seated)[0] ?? keyed?.least);
  };
  const keys = offered(field.names, seated).filter((key) => !(key in value));
  return (
    <>
      <Select
        label={title(field.name)}
        hint={field.about}
        value=""
        options={[{ value: "", label: "Add…" }, ...keys]}
        onChange={add}
      />
      {field.fields
        .filter(({ name }) => name in value)
        .map((keyed) => (
          <div class="part" key={keyed.name}>
            <Input
              field={keyed}
              seated={seated}
              value={value[keyed.name]}
              onChange={(to) => set(keyed.name, to)}
            />
          </div>
        ))}
    </>
  );
}

function Nested({ field, seated, value, onChange }: Props<Values | undefined> & { field: Field }) {
  const type = `${value?.type ?? ""}`;
  return (
    <>
      <Select
        label={title(field.name)}
        hint={field.about}
        value={type}
        options={[{ value: "", label: "None" }, ...vocabulary.names.event]}
        onChange={(other) => onChange(other ? blankEvent(other) : undefined)}
      />
      {value && (
        <div class="part stack">
          <Fields
            fields={eventType(type).fields}
            seated={seated}
            value={value}
            onChange={onChange}
          />
        </div>
      )}
    </>
  );
}

function Input({ field, value, ...rest }: Props<Value> & { field: Field }) {
  const { onChange } = rest;
  const saysMore = field.about.toLowerCase() !== `a ${field.name}.`;
  const shared = { label: title(field.name), hint: saysMore ? field.about : undefined, onChange };
  switch (field.kind) {
    case "name":
      return <NameInput field={field} value={value as string} {...rest} />;
    case "names":
      return (
        <Choices
          {...shared}
          options={offered(field.names, rest.seated)}
          value={(value ?? []) as string[]}
        />
      );
    case "number":
      return (
        <Stepper
          {...shared}
          least={field.least}
          most={field.most}
          value={value as number}
          onClear={field.required ? undefined : () => onChange(undefined)}
        />
      );
    case "flag":
      return (
        <Select
          {...shared}
          options={[LEFT_OUT, { value: "true", label: "Yes" }, { value: "false", label: "No" }]}
          value={`${value ?? ""}`}
        />
      );
    case "text":
      return <TextField {...shared} value={`${value ?? ""}`} />;
    case "rows":
      return <Rows field={field} value={value as Values[]} {...rest} />;
    case "map":
      return <Pairs field={field} value={value as Values} {...rest} />;
    case "event":
      return <Nested field={field} value={value as Values} {...rest} />;
  }
}

/** The required fields and the first few others, and the rest behind "More". */
export function Fields({ fields, seated, value, onChange }: Props<Values> & { fields: Field[] }) {
  const likely = fields.filter((field) => !field.required && !isEnvelope(field));
  const isCount = (field: Field) => field.kind === "number" || field.kind === "event";
  const first = [...likely.filter(isCount), ...likely.filter((field) => !isCount(field))].slice(
    0,
    OPTIONAL_IN_SIGHT,
  );
  const inSight =
    USUAL[`${value.type}`]?.flatMap((name) => fields.filter((field) => field.name === name)) ??
    fields.filter((field) => field.required || first.includes(field));
  const input = (field: Field) => (
    <Input
      key={field.name}
      field={field}
      seated={seated}
      value={value[field.name]}
      onChange={(to) => onChange({ ...value, [field.name]: to })}
    />
  );
  const more = fields.filter((field) => !inSight.includes(field));
  return (
    <>
      {inSight.map(input)}
      {more.length > 0 && (
        <details>
          <summary>More</summary>
          <div class="stack">{more.map(input)}</div>
        </details>
      )}
    </>
  );
}
