// An event's form, with the line that it makes and what the referee would say of it.
import { useState } from "preact/hooks";
import { callOn, type NewGame } from "../app/games";
import { useAnswer } from "../app/work";
import { run } from "../library/client";
import { title, worldsOf } from "../library/vocabulary";
import { Sheet } from "../ui/Sheet";
import { Refusal, Verdict, withoutPlace } from "../ui/verdicts";
import { Fields } from "./Fields";
import { eventType, lacking, lineOf, type Values } from "./schema";

interface Props {
  heading?: string;
  action: string;
  /** The log so far. */
  game: NewGame;
  seated: readonly string[];
  start: Values;
  onAdd(line: string): void;
  onClose(): void;
}

export const withLine = (log: string, line: string) =>
  `${log}${log === "" || log.endsWith("\n") ? "" : "\n"}${line}\n`;

async function tryOut(game: NewGame, event: Values) {
  const log = withLine(game.log, lineOf(event));
  const [listed, audit] = await Promise.all([
    run("log", callOn({ log })),
    run("audit", callOn({ ...game, log })),
  ]);
  const added = listed.rows.at(-1);
  return {
    event,
    line: added?.event,
    refusal: listed.failure?.message.split("\n")[0],
    findings: audit.rows.filter((row) => row.seq === added?.seq),
  };
}

/** A shipment leaves the shipper's first world, until the user says otherwise. */
function fromHome(event: Values, before: Values): Values {
  if (event.type !== "shipment" || event.faction === before.faction) return event;
  const [was, is] = [before, event].map(({ faction }) => worldsOf([`${faction}`])[0]);
  const moves = event.moves as Values[];
  return {
    ...event,
    moves: moves.map((move) => (!move.from || move.from === was ? { ...move, from: is } : move)),
  };
}

export function EventSheet({ heading, action, game, seated, start, onAdd, onClose }: Props) {
  const [event, setEvent] = useState(start);
  const type = eventType(`${start.type}`);
  const wanted = lacking(type.fields, event);
  const tried = useAnswer(async () => (wanted ? undefined : tryOut(game, event)), [event]);
  const line = tried?.event === event && !tried.refusal ? tried.line : undefined;
  const footer = (
    <>
      <div class="preview small" aria-live="polite">
        {wanted && <p class="quiet">Still to give: {title(wanted.name).toLowerCase()}.</p>}
        {tried?.refusal ? (
          <Refusal message={withoutPlace(tried.refusal)} />
        ) : (
          tried && (
            <p>
              <code>{tried.line}</code>
            </p>
          )
        )}
        {tried?.findings.map((row, index) => (
          <p key={index}>
            <Verdict verdict={row.verdict} /> {row.message}
          </p>
        ))}
      </div>
      <button
        type="button"
        class="button primary"
        disabled={!line}
        onClick={() => line && onAdd(line)}
      >
        {action}
      </button>
    </>
  );
  return (
    <Sheet title={heading ?? title(type.name)} onClose={onClose} footer={footer}>
      {!heading && <p class="quiet">{type.about}</p>}
      <Fields
        fields={type.fields}
        seated={seated}
        value={event}
        onChange={(changed) => setEvent(fromHome(changed, event))}
      />
    </Sheet>
  );
}
