// The explanation of an event, over any tab. It is part of the route, so Back closes it.
import { callOn } from "../app/games";
import { go, replace, route } from "../app/route";
import { useAnswer } from "../app/work";
import { run } from "../library/client";
import { Explanation } from "../ui/Explanation";
import { Icon } from "../ui/Icon";
import { Sheet } from "../ui/Sheet";
import { Refusal } from "../ui/verdicts";
import type { Reading } from "./reading";
import { momentOf } from "./summary";

let wasPushed = false;

const here = () => route.peek().path.join("/");

export function explain(seq: number) {
  wasPushed = true;
  replace(here(), { at: seq });
  go(here(), { at: seq, why: 1 });
}

function Explained({ reading, seq }: { reading: Reading; seq: number }) {
  const told = useAnswer(() => run("explain", callOn(reading.game, { seq })), [reading, seq]);
  const event = reading.events[seq];
  const { marks } = reading;
  // Findings lead to findings, and what was not checked to more of its kind.
  const isFinding = marks.some((mark) => mark.seq === seq && mark.kind !== "skipped");
  const alike = marks.filter((mark) => (mark.kind !== "skipped") === isFinding);
  const steps = [
    { label: "Previous", icon: "back", to: alike.findLast((mark) => mark.seq < seq) },
    { label: "Next", icon: "next", to: alike.find((mark) => mark.seq > seq) },
  ] as const;
  const close = () => {
    if (wasPushed) history.back();
    else replace(here(), { at: seq });
    wasPushed = false;
  };
  const footer = marks.some((mark) => mark.seq === seq) && steps.some(({ to }) => to) && (
    <div class="row">
      {steps.map(({ label, icon, to }) => (
        <button
          type="button"
          class="button wide"
          key={label}
          disabled={!to}
          onClick={() => {
            wasPushed = false;
            replace(here(), { at: to?.seq, why: 1 });
          }}
        >
          {icon === "back" && <Icon name={icon} />}
          {label}
          {icon === "next" && <Icon name={icon} />}
        </button>
      ))}
    </div>
  );
  return (
    <Sheet title={event ? momentOf(event) : "No such event"} onClose={close} footer={footer}>
      <p class="small">
        <span class="quiet">Event {seq}</span> <code>{event?.event}</code>
      </p>
      {told?.failure && <Refusal message={told.failure.message} />}
      {told && <Explanation rows={told.rows} />}
    </Sheet>
  );
}

export function Why({ reading }: { reading: Reading }) {
  const { query } = route.value;
  return query.has("why") ? (
    <Explained reading={reading} seq={Number(query.get("at")) || 0} />
  ) : null;
}
