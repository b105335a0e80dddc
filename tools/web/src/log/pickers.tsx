// What to add, and what to correct.
import { useState } from "preact/hooks";
import { callOn } from "../app/games";
import type { Reading } from "../game/reading";
import { momentOf } from "../game/summary";
import { textOf } from "../library/bytes";
import { run } from "../library/client";
import { title, vocabulary } from "../library/vocabulary";
import { Sheet } from "../ui/Sheet";
import { blankEvent } from "./Fields";
import { eventType, type Values } from "./schema";

const USUAL =
  "shipment revival forces battle plan winner purchase harvest receipt payment purse note".split(
    " ",
  );
const PAGE_SIZE = 40;

interface Props {
  reading: Reading;
  onPick(start: Values): void;
  onClose(): void;
}

function nextPhase({ row }: Reading): Values {
  const phases = vocabulary.names.phase;
  const next = (phases.indexOf(row?.phase ?? "") + 1) % phases.length;
  return { type: "phase", turn: (row?.turn ?? 0) + (next === 0 ? 1 : 0), phase: phases[next] };
}

export function TypePicker({ reading, onPick, onClose }: Props) {
  const next = nextPhase(reading);
  const others = vocabulary.names.event.filter(
    (type) => ![...USUAL, "game", "phase", "correction"].includes(type),
  );
  return (
    <Sheet title="What happened?" onClose={onClose}>
      <button type="button" class="button primary" onClick={() => onPick(next)}>
        Next phase: {title(`${next.phase}`)}, turn {`${next.turn}`}
      </button>
      <div class="usual">
        {USUAL.map((type) => (
          <button
            type="button"
            class="button"
            key={type}
            title={eventType(type).about}
            onClick={() => onPick(blankEvent(type))}
          >
            {title(type)}
          </button>
        ))}
      </div>
      <ul class="pick-list">
        {others.sort().map((type) => (
          <li key={type}>
            <button type="button" onClick={() => onPick(blankEvent(type))}>
              <b>{title(type)}</b> <span class="quiet small">{eventType(type).about}</span>
            </button>
          </li>
        ))}
      </ul>
    </Sheet>
  );
}

export function CorrectionPicker({ reading, onPick, onClose }: Props) {
  const [most, setMost] = useState(PAGE_SIZE);
  const events = reading.events
    .filter(
      ({ type, status }) =>
        !["game", "correction", "rewind"].includes(type) && status !== "rewound",
    )
    .reverse();
  const pick = async (target: number) => {
    const { output } = await run("export", callOn({ log: reading.game.log }));
    const lines = textOf(...output)
      .trim()
      .split("\n")
      .map((line): Values => JSON.parse(line));
    const { key: _, ...event } = lines.filter(({ type }) => type !== "ruleset")[target] ?? {};
    onPick({ type: "correction", target, event });
  };
  return (
    <Sheet title="Correct which event?" onClose={onClose}>
      <p class="quiet">
        A correction is added to the log, so the record shows what was changed and why.
      </p>
      <ul class="pick-list">
        {events.slice(0, most).map((row) => (
          <li key={row.seq}>
            <button type="button" onClick={() => pick(row.seq)}>
              <span class="quiet small">
                {row.seq} · {momentOf(row)}
                {row.status && ` · ${row.status}`}
              </span>{" "}
              <span class="notation">{row.event}</span>
            </button>
          </li>
        ))}
      </ul>
      {events.length > most && (
        <button type="button" class="button" onClick={() => setMost(most + 5 * PAGE_SIZE)}>
          Show earlier events
        </button>
      )}
    </Sheet>
  );
}
