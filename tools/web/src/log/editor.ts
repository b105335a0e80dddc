// CodeMirror, set up for the notation.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { Annotation, type Range, StateEffect, StateField, Transaction } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { complete } from "./completion";

/** Something to say under a line. */
export interface Remark {
  line: number;
  /** In characters, from 1; 0 for the whole line. */
  column: number;
  /** An error stops the reading. */
  tone: "bad" | "doubt" | "error";
  label: string;
  text: string;
}

const setRemarks = StateEffect.define<DecorationSet>();
const remarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (held, change) =>
    change.effects.find((effect) => effect.is(setRemarks))?.value ?? held.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** The style sheet draws them: a widget between lines can make CodeMirror lose a line break. */
export function showRemarks(view: EditorView, all: readonly Remark[]) {
  const { doc } = view.state;
  const lineOf = ({ line }: Remark) => Math.max(1, Math.min(doc.lines, line));
  const byLine = new Map<number, Remark[]>();
  for (const remark of all) {
    const number = lineOf(remark);
    byLine.set(number, [...(byLine.get(number) ?? []), remark]);
  }
  const ranges: Range<Decoration>[] = [];
  for (const [number, here] of byLine) {
    const { from, text } = doc.line(number);
    const attributes = {
      "data-remark": here.map((remark) => `${remark.label}: ${remark.text}`).join("\n"),
      "data-tone": here.find(({ tone }) => tone !== "doubt")?.tone ?? "doubt",
    };
    ranges.push(Decoration.line({ attributes }).range(from));
    const column = here[0]?.column ?? 0;
    const start = [...text].slice(0, column - 1).join("").length;
    const size = column > 0 && text.slice(start).match(/^\S+/)?.[0].length;
    if (size)
      ranges.push(Decoration.mark({ class: "culprit" }).range(from + start, from + start + size));
  }
  // The findings before a line that does not read still stand.
  const error = all.find(({ tone }) => tone === "error");
  const end = error ? doc.line(lineOf(error)).from : 0;
  const shown = view.state.field(remarks).update({
    filter: (from, _, { spec }) =>
      from < end && ["bad", "doubt"].includes(spec.attributes?.["data-tone"]),
    add: ranges,
    sort: true,
  });
  // Remarks that come or go must not push what is being typed out of sight.
  const { head } = view.state.selection.main;
  const cursor = view.hasFocus || head === doc.length ? [EditorView.scrollIntoView(head)] : [];
  view.dispatch({ effects: [setRemarks.of(shown), ...cursor] });
}

const colouring = new MatchDecorator({
  regexp: /("(?:\\.|[^"\\])*")|((?<!\S)(?:#|\/\/).*)|^(\s*phase\b[^#]*)|^(\s*\w+)|(\w+=|\/)/gi,
  decoration: ([, text, comment, phase, type]) =>
    Decoration.mark({
      class: text ? "quoted" : comment ? "comment" : phase ? "phase" : type ? "type" : "sign",
    }),
});

const colours = ViewPlugin.define(
  (view) => ({
    marks: colouring.createDeco(view),
    update(change: ViewUpdate) {
      this.marks = colouring.updateDeco(change, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

const fromElsewhere = Annotation.define<boolean>();

/** Takes another tab's text, changing no more than differs so that the cursor stays. */
export function follow(view: EditorView, text: string) {
  const old = view.state.doc.toString();
  let from = 0;
  let kept = 0;
  while (from < old.length && old[from] === text[from]) from++;
  while (
    from + kept < Math.min(old.length, text.length) &&
    old.at(-1 - kept) === text.at(-1 - kept)
  )
    kept++;
  view.dispatch({
    changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    annotations: [fromElsewhere.of(true), Transaction.addToHistory.of(false)],
  });
}

export function makeEditor(
  parent: Element,
  doc: string,
  seated: () => readonly string[],
  onEdit: () => void,
) {
  return new EditorView({
    parent,
    doc,
    selection: { anchor: doc.length },
    scrollTo: EditorView.scrollIntoView(doc.length),
    extensions: [
      lineNumbers(),
      history(),
      autocompletion({ override: [(context) => complete(context, seated())], icons: false }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...standardKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.cursorScrollMargin.of({ x: 5, y: 64 }), // room for a remark under the line
      EditorView.contentAttributes.of({ "aria-label": "The log", tabindex: "0" }),
      EditorView.updateListener.of((change) => {
        if (change.docChanged && !change.transactions.some((one) => one.annotation(fromElsewhere)))
          onEdit();
      }),
      colours,
      remarks,
    ],
  });
}
