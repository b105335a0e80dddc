// One question: the answer, which stays in sight, then the form and the reasons.
import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { openLog } from "../app/games";
import { href } from "../app/route";
import { useAnswer } from "../app/work";
import type { Failure } from "../library/calls";
import { copyPost } from "../share/discord";
import { PurseWarning } from "../share/secrets";
import { Explanation } from "../ui/Explanation";
import { fitsHeadline, Headline } from "../ui/Headline";
import { Icon } from "../ui/Icon";
import { Screen } from "../ui/Screen";
import { Prose, plural, Refusal, toneOf, Verdict, withoutPlace } from "../ui/verdicts";
import { type Answer, answer } from "./answer";
import type { Question } from "./question";
import { TableFields, useSetting } from "./table";

const impossible = ({ message }: Failure) =>
  `That cannot be: ${withoutPlace(message).split("\n")[0]}.`;

function Summary<State>({ told }: { told?: Answer<State> }) {
  if (told?.failure) return <Headline tone="bad" text={impossible(told.failure)} />;
  const { lead, rows = [], findings = [] } = told ?? {};
  const faults = findings.filter(({ verdict }) => toneOf(verdict) === "bad");
  return (
    <Headline
      text={told?.text ?? ""}
      verdict={lead?.verdict}
      more={lead && { label: "Why?", id: "reasons" }}
    >
      {rows.some((row) => row.kind === "ruleset" && !row.agrees) && (
        <span class="badge doubt">Rulesets disagree</span>
      )}
      {faults.length > 0 && <span class="badge bad">{plural(faults.length, "fault")}</span>}
    </Headline>
  );
}

export function Asked<State>(props: { question: Question<State>; kept: Signal<Partial<State>> }) {
  const { question, kept } = props;
  const { Form, Detail } = question;
  const changes = kept.value;
  const state = { ...question.initial, ...changes };
  const setting = useSetting();
  const told = useAnswer(
    async () => setting && { ...(await answer(question, state, setting)), changes },
    [changes, setting],
  );
  const [isWarning, warn] = useState(false);
  const isAnswered = told?.lead && !told.failure;
  const post = () => told && copyPost(told.operation, told.call);
  const set = (change: Partial<State>) => {
    kept.value = { ...kept.value, ...change };
  };
  const startAgain = () => {
    kept.value = {};
  };
  return (
    <Screen title={question.title} back={{ href: href(""), label: "All questions" }}>
      <Summary told={told} />
      <div class="columns asked">
        <div class="stack">
          <form class="card stack" aria-label="The facts" onSubmit={(it) => it.preventDefault()}>
            {setting && <Form state={state} setting={setting} set={set} />}
          </form>
          <TableFields />
          <div class="actions">
            <button
              type="button"
              class="button"
              disabled={!isAnswered}
              onClick={() => told && openLog({ log: told.log })}
            >
              <Icon name="edit" /> Open as a log
            </button>
            <button
              type="button"
              class="button"
              disabled={!isAnswered}
              onClick={() => (question.isSecret ? warn(true) : post())}
            >
              <Icon name="chat" /> Copy for Discord
            </button>
            <button type="button" class="button" onClick={startAgain}>
              <Icon name="undo" /> Start again
            </button>
          </div>
        </div>
        {told?.failure && !fitsHeadline(impossible(told.failure)) && (
          <Refusal message={impossible(told.failure)} />
        )}
        {isAnswered && (
          <section
            class="card stack"
            id="reasons"
            aria-label="The reasons"
            aria-busy={told.changes !== changes}
            tabIndex={-1}
          >
            {!fitsHeadline(told.text) && (
              <p
                class={`banner ${toneOf(told.lead?.verdict ?? null) || "plain"}`}
                data-narrow-only={fitsHeadline(told.text, "wide") || undefined}
              >
                <Prose text={told.text} />
              </p>
            )}
            {told.findings.map((row, index) => (
              <p class={`banner ${toneOf(row.verdict)}`} key={index}>
                <Verdict verdict={row.verdict} /> <Prose text={row.message} />
              </p>
            ))}
            {Detail && <Detail state={told.state} call={{ targets: told.call.targets }} />}
            <Explanation rows={told.rows} said={told.lead} hideEvents />
          </section>
        )}
      </div>
      {isWarning && <PurseWarning onAgree={post} onClose={() => warn(false)} />}
    </Screen>
  );
}
