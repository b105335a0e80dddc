// Every question of the rules, by topic, with its answer to change.
import { useState } from "preact/hooks";
import { useAnswer } from "../app/work";
import { run } from "../library/client";
import type { AnswerRow } from "../library/rows";
import { title } from "../library/vocabulary";
import { Choice, Stepper } from "../ui/controls";
import { plural, Refusal } from "../ui/verdicts";
import { house, settingsOf } from "./house";
import { asked, choicesOf, meaningOf } from "./wording";

/** The base ruleset's row, and the same with the user's answer. */
interface Pair {
  base: AnswerRow;
  now: AnswerRow;
}

const isChanged = ({ base, now }: Pair) => base.answer !== now.answer;

function AnswerField({ base, now }: Pair) {
  const { question } = base;
  const label = asked(question, base.asks);
  const value = house.value.answers[question] ?? `${base.answer}`;
  const set = (answer: string | number) => {
    const { [question]: _, ...others } = house.value.answers;
    const answers =
      `${answer}` === `${base.answer}` ? others : { ...others, [question]: `${answer}` };
    house.value = { ...house.value, answers };
  };
  const notes = [
    now.authority_kind && [title(now.authority_kind), now.source].filter(Boolean).join(": "),
    isChanged({ base, now }) && `Was: ${meaningOf(base, base.answer)}`,
  ];
  return (
    <li class={isChanged({ base, now }) ? "changed" : ""}>
      {base.meanings ? (
        <Choice label={label} options={choicesOf(base)} value={value} onChange={set} />
      ) : (
        <Stepper
          label={label}
          most={Number(base.choices.split(" ").at(-1))}
          value={Number(value)}
          onChange={set}
        />
      )}
      <p class="quiet small">{notes.filter(Boolean).join(" · ") || "The rules do not say."}</p>
    </li>
  );
}

const Fields = ({ pairs }: { pairs: Pair[] }) => (
  <ul class="answers">
    {pairs.map((pair) => (
      <AnswerField key={pair.base.question} {...pair} />
    ))}
  </ul>
);

function Topic({ name, pairs }: { name: string; pairs: Pair[] }) {
  const [isOpen, setOpen] = useState(false);
  const changed = pairs.filter(isChanged).length;
  return (
    <details class="card folded" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span>{title(name)}</span>
        {changed > 0 && <span class="badge doubt">{changed} changed</span>}
        <span class="quiet small">{plural(pairs.length, "question")}</span>
      </summary>
      {isOpen && <Fields pairs={pairs} />}
    </details>
  );
}

export function Answers() {
  const rules = house.value;
  const [sought, setSought] = useState("");
  const read = useAnswer(async () => {
    const [base, now] = await Promise.all([
      run("rules_show", { argument: rules.base }),
      run("rules_show", { argument: rules.base, options: { set: settingsOf(rules) } }),
    ]);
    const pairs = base.rows.map((row, index) => ({ base: row, now: now.rows[index] ?? row }));
    return { pairs, failure: now.failure };
  }, [rules]);
  const pairs = read?.pairs ?? [];
  const words = sought.toLowerCase().split(/\s+/).filter(Boolean);
  const found = pairs.filter(({ base: { question, asks, meanings } }) => {
    const text = `${question} ${asked(question, asks)} ${meanings ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const topicOf = ({ base }: Pair) => base.question.split(".")[0] ?? "";
  return (
    <section class="stack topics" aria-label="Answers">
      <input
        type="search"
        aria-label="Find a question"
        placeholder="Find a question: Caladan, Recruits…"
        value={sought}
        onInput={(event) => setSought(event.currentTarget.value)}
      />
      {read?.failure && <Refusal message={read.failure.message} />}
      {words.length === 0 ? (
        [...new Set(pairs.map(topicOf))].map((name) => (
          <Topic key={name} name={name} pairs={pairs.filter((pair) => topicOf(pair) === name)} />
        ))
      ) : (
        <div class="card">
          {found.length > 0 ? <Fields pairs={found} /> : <p>No question has those words.</p>}
        </div>
      )}
    </section>
  );
}
