// One turn in sentences, with the marks where they fall.
import { useEffect, useRef } from "preact/hooks";
import type { Reading } from "../game/reading";
import { explain } from "../game/Why";
import { title } from "../library/vocabulary";

export interface Line {
  seq: number;
  turn: number;
  phase: string | null;
  text: string;
}

export interface Stepping {
  reading: Reading;
  lines: readonly Line[];
  seq: number;
  onMove(seq: number): void;
}

export async function retell({ events }: Reading): Promise<Line[]> {
  return events.filter((row) => row.type !== "phase").map((row) => ({ ...row, text: row.event }));
}

export function Story({ reading, lines, seq, onMove }: Stepping) {
  const turn = reading.events[seq]?.turn ?? 0;
  const told = lines.filter((line) => line.turn === turn);
  const marks = reading.marks.filter((mark) => mark.turn === turn);
  const current = told.findLast((line) => line.seq <= seq)?.seq;
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Only the list's own scrolling, which a phone does not have: the page must stay put.
    const [box, line] = [list.current, list.current?.querySelector<HTMLElement>("[aria-current]")];
    if (
      box &&
      line &&
      (line.offsetTop < box.scrollTop ||
        line.offsetTop + line.offsetHeight > box.scrollTop + box.clientHeight)
    ) {
      box.scrollTop = line.offsetTop - box.clientHeight / 2;
    }
  }, [current]);
  return (
    <section class="card story" aria-label="The turn retold">
      <h2>{turn > 0 ? `Turn ${turn}` : "Setup"}</h2>
      <div class="story-lines" ref={list}>
        {told.length === 0 && <p class="quiet">Nothing has happened in this turn yet.</p>}
        {[...new Set(told.map((line) => line.phase))].map((phase) => (
          <div key={phase}>
            {phase && <h3 class="eyebrow">{title(phase)}</h3>}
            <ol>
              {told
                .filter((line) => line.phase === phase)
                .map((line, index, all) => (
                  <li key={index} class={line.seq > seq ? "later" : ""}>
                    <button
                      type="button"
                      aria-current={line.seq === current ? "step" : undefined}
                      onClick={() => (line.seq === seq ? explain(seq) : onMove(line.seq))}
                    >
                      {line.text}
                    </button>
                    {all[index + 1]?.seq !== line.seq &&
                      marks
                        .filter((mark) => mark.seq === line.seq)
                        .map((mark) => (
                          <button
                            type="button"
                            key={mark}
                            class={`told-mark ${mark.kind}`}
                            onClick={() => explain(mark.seq)}
                          >
                            <b>{title(mark.label)}</b>
                            {mark.kind !== "skipped" && `: ${mark.text}`}
                          </button>
                        ))}
                  </li>
                ))}
            </ol>
          </div>
        ))}
      </div>
    </section>
  );
}
