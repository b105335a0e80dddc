// Writes a question's log, and has the library answer it.
import { callOn } from "../app/games";
import { run } from "../library/client";
import type { ExplainRow } from "../library/rows";
import { house } from "../rules/house";
import type { Draft, Question, Setting } from "./question";
import { HOUSE } from "./table";

function begin<State>(question: Question<State>, state: State, setting: Setting): string[] {
  const { factions, position } = question.open(state, setting);
  const seated = new Set([...setting.seated, ...factions].filter(Boolean));
  const { base, answers } =
    setting.rules === HOUSE ? house.peek() : { base: setting.rules, answers: {} };
  const changes = Object.entries(answers).map((pair) => pair.join(":"));
  return [
    `game ${question.name} ${setting.mode} ${[...seated]}${setting.homeworlds ? "" : " homeworlds=false"} rules=${base} title=${JSON.stringify(question.title)}`,
    `position ${position}`,
    ...(changes.length > 0 ? [`ruling set=${changes}`] : []),
  ];
}

const isConclusion = ({ kind }: ExplainRow) => ["verdict", "also", "result"].includes(kind);

export async function answer<State>(question: Question<State>, state: State, setting: Setting) {
  const lines = begin(question, state, setting);
  const text = () => `${lines.join("\n")}\n`;
  const draft: Draft = {
    add: (line) => lines.push(line) - 1,
    rewrite: (seq, line) => lines.splice(seq, 1, line),
    call: (options) => callOn({ log: text() }, options),
  };
  const { operation, options, about, sentence, unsettled } = await question.pose(
    draft,
    state,
    setting,
  );
  const call = draft.call(options);
  const [told, audit, unchecked] = await Promise.all([
    run(operation, call),
    run("audit", draft.call()),
    run("show unchecked", draft.call()),
  ]);
  const rows: ExplainRow[] = told.rows;
  const isAbout = (row: ExplainRow) => isConclusion(row) && about?.test(row.rule ?? "");
  // A fault comes before the answer.
  const lead = rows[0]?.verdict ? rows[0] : (rows.find(isAbout) ?? rows[0]);
  const worded = !lead?.verdict ? sentence : lead.verdict === "unresolved" ? unsettled : undefined;
  // What the form did not ask about is an assumption, and no part of the answer.
  const isUnasked = (row: ExplainRow) =>
    row !== lead &&
    isConclusion(row) &&
    !row.verdict &&
    unchecked.rows.some(({ rule, needs }) => rule === row.rule && row.text.includes(needs));
  return {
    state,
    log: text(),
    operation,
    call,
    rows: [
      ...rows.filter((row) => !isUnasked(row)),
      ...rows.filter(isUnasked).map((row) => ({ ...row, kind: "assumed" })),
    ],
    lead,
    text: worded ?? lead?.text ?? "",
    failure: audit.failure ?? told.failure,
    /** What is amiss in the log, and not in the explanation. */
    findings: audit.rows.filter(
      ({ rule, verdict }) => !rows.some((row) => row.rule === rule && row.verdict === verdict),
    ),
  };
}

export type Answer<State> = Awaited<ReturnType<typeof answer<State>>>;
