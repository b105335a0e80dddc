// What may be typed next on a line of the notation.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { spots, vocabulary } from "../library/vocabulary";
import { offered } from "./Fields";
import { eventType, type Field } from "./schema";

const WORD = /[\w@.-]*$/;

const byStart = <Item extends { name: string }>(items: Item[], typed = "") =>
  items.find(({ name }) => name === typed.toLowerCase()) ??
  items.find(({ name }) => name.startsWith(typed.toLowerCase()));

function valuesOf(field: Field | undefined, seated: readonly string[]): Completion[] {
  if (!field) return [];
  const names =
    field.kind === "flag"
      ? ["true", "false"]
      : field.name === "rules"
        ? vocabulary.names.ruleset
        : offered(field.names, seated);
  return [
    ...names.map((label) => ({ label, boost: 2 })),
    ...(field.isPlace ? spots() : []).map((label) => ({ label, boost: 1 })),
  ];
}

/** `before` is the line up to the word at the cursor, with each quoted text as one word. */
function optionsAfter(before: string, seated: readonly string[]): Completion[] {
  const [own = "", ...rows] = (before.split(/\s:\s/).at(-1) ?? "").split("/");
  const types = vocabulary.names.event.map((name) => ({ name }));
  if (own.trim() === "")
    return types.map(({ name }) => ({ label: name, detail: eventType(name).about }));
  const [typed, ...ownWords] = own.trimStart().split(/\s+/);
  const type = eventType(byStart(types, typed)?.name ?? "");
  const among = type.name === "game" ? [] : seated;
  const row = rows.at(-1);
  const fields =
    row === undefined
      ? type.fields
      : (type.fields.find(({ kind }) => kind === "rows")?.fields ?? []);
  const words = row === undefined ? ownWords : row.trimStart().split(/\s+/);
  const started = words.pop() ?? "";

  if (started.includes("=")) {
    const field = byStart(
      row === undefined ? fields : [...fields, ...type.fields],
      started.split("=")[0],
    );
    const key = started.match(/([\w.]+):$/)?.[1];
    return valuesOf(key ? byStart(field?.fields ?? [], key) : field, among);
  }
  const given = words.filter((word) => word.includes("=")).map((word) => word.split("=")[0]);
  const open = fields.filter(
    ({ name, kind }) => kind !== "rows" && kind !== "event" && !given.includes(name),
  );
  const required = open.filter((field) => field.required);
  const next = required[words.filter((word) => !word.includes("=") && !word.endsWith(",")).length];
  if (next) return valuesOf(next, among);
  return open
    .filter((field) => !field.required)
    .map(({ name, about }) => ({ label: `${name}=`, detail: about }));
}

export function complete(
  context: CompletionContext,
  seated: readonly string[],
): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const typed = line.text.slice(0, context.pos - line.from).replace(/"(\\.|[^"\\])*"/g, "text");
  const word = typed.match(WORD)?.[0] ?? "";
  if (/"|(^|\s)(#|\/\/)/.test(typed) || (!word && !context.explicit && !/[=,]$/.test(typed)))
    return null;
  const options = optionsAfter(typed.slice(0, typed.length - word.length), seated);
  // A whole name needs no list, which would take the Enter that is meant to end the line.
  const isPartial = (text: string) =>
    /^[\w@.-]*$/.test(text) && !options.some(({ label }) => label === text);
  if (!context.explicit && !isPartial(word)) return null;
  return { from: context.pos - word.length, options, validFor: isPartial };
}
