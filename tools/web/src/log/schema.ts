// The events and their fields, read from the library's JSON Schema. Forms and completion share it.
import { vocabulary } from "../library/vocabulary";

export type Value = string | number | boolean | undefined | readonly string[] | Values | Values[];
export interface Values {
  [field: string]: Value;
}

export interface Field {
  name: string;
  about: string;
  required: boolean;
  kind: "name" | "names" | "number" | "flag" | "text" | "rows" | "map" | "event";
  /** What a name may be; of a map, its keys. A place may be a territory as well. */
  names: string[];
  isPlace: boolean;
  least: number;
  most: number;
  /** Of rows; of a map, the value of each key. */
  fields: Field[];
}

export interface EventType {
  name: string;
  about: string;
  /** In the order of the notation. */
  fields: Field[];
}

interface Rule {
  description?: string;
  type?: string | string[];
  enum?: (string | null)[];
  anyOf?: Rule[];
  items?: Rule;
  properties?: Record<string, Rule>;
  propertyNames?: Rule;
  additionalProperties?: Rule;
  required?: string[];
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  $ref?: string;
  $defs?: Record<string, Rule>;
}

/** Where an event stands is no part of it. */
const PLACING = ["type", "game", "seq"];

let schema: Rule | undefined;
function definition(name = ""): Rule {
  schema ??= JSON.parse(vocabulary.schema);
  return schema?.$defs?.[name.replace("#/$defs/", "")] ?? {};
}

function kindOf(rule: Rule): Field["kind"] {
  const type = [rule.type].flat()[0];
  if (rule.enum || rule.anyOf) return "name";
  if (type === "array") return rule.items?.enum ? "names" : "rows";
  return (
    ({ integer: "number", boolean: "flag", string: "text", object: "map" } as const)[type ?? ""] ??
    "event"
  );
}

const namesOf = (rule?: Rule) => rule?.enum?.filter((name) => name !== null) ?? [];

function fieldOf(name: string, rule: Rule, required: boolean): Field {
  const kind = kindOf(rule);
  const byKey = () =>
    rule.$ref
      ? fieldsOf(definition(rule.$ref))
      : namesOf(rule.propertyNames).map((key) =>
          fieldOf(key, rule.additionalProperties ?? {}, false),
        );
  const fields = kind === "map" ? byKey() : kind === "rows" ? fieldsOf(rule.items ?? {}) : [];
  return {
    name,
    about: rule.description ?? "",
    required,
    kind,
    names:
      kind === "map"
        ? fields.map((field) => field.name)
        : namesOf(rule.anyOf?.[0] ?? rule.items ?? rule),
    isPlace: rule.anyOf !== undefined,
    least: rule.minimum ?? rule.minItems ?? 0,
    most: rule.maximum ?? rule.maxItems ?? Infinity,
    fields,
  };
}

function fieldsOf({ properties = {}, required = [] }: Rule): Field[] {
  return Object.entries(properties)
    .filter(([name]) => !PLACING.includes(name))
    .map(([name, rule]) => fieldOf(name, rule, required.includes(name)));
}

export function eventType(name: string): EventType {
  const rule = definition(name);
  return { name, about: rule.description ?? "", fields: fieldsOf(rule) };
}

/** Whether every event has that field. */
export const isEnvelope = (field: Field) =>
  !field.required && field.name in (definition("note").properties ?? {});

function written(fields: Field[], values: Values): string {
  const named: string[] = [];
  const after: string[] = [];
  for (const field of fields) {
    const value = values[field.name];
    if (value === undefined || value === "") continue;
    if (field.kind === "rows")
      after.push(...(value as Values[]).map((row) => `/ ${written(field.fields, row)}`));
    else if (field.kind === "event") after.push(`: ${lineOf(value as Values)}`);
    else {
      const pairs = field.kind === "map" && Object.entries(value).map((pair) => pair.join(":"));
      const text = field.kind === "text" ? JSON.stringify(value) : `${pairs || value}`;
      if (text) named.push(`${field.name}=${text}`);
    }
  }
  return [...named, ...after].join(" ");
}

/** An event as JSON has it, in the notation with every field named. The library tidies it. */
export const lineOf = (event: Values): string =>
  `${event.type} ${written(eventType(`${event.type}`).fields, event)}`;

/** The first required field that has no value yet. */
export function lacking(fields: Field[], values: Values): Field | undefined {
  for (const field of fields) {
    const value = values[field.name];
    const isShort =
      field.kind === "names" && ((value as string[] | undefined)?.length ?? 0) < field.least;
    if (field.required && (value === undefined || value === "" || isShort)) return field;
    const inner =
      field.kind === "rows"
        ? ((value ?? []) as Values[]).map((row) => lacking(field.fields, row)).find(Boolean)
        : field.kind === "event" &&
          value &&
          lacking(eventType(`${(value as Values).type}`).fields, value as Values);
    if (inner) return inner;
  }
  return undefined;
}
