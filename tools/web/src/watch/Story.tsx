// One turn in sentences, with the marks where they fall.
import { useEffect, useRef } from "preact/hooks";
import type { Reading } from "../game/reading";
import { explain } from "../game/Why";
import type { ReplayRow } from "../library/rows";
import { title } from "../library/vocabulary";
import { Prose, toneOf } from "../ui/verdicts";

export interface Stepping {
  reading: Reading;
  lines: readonly ReplayRow[];
  seq: number;
  onMove(seq: number): void;
}

function Told({
  line,
  seq,
  isCurrent,
  isSkipped,
  onMove,
}: {
  line: ReplayRow;
  seq: number;
  isCurrent: boolean;
  isSkipped: boolean;
  onMove(seq: number): void;
}) {
  if (line.verdict) {
    return (
      <li>
        <button
          type="button"
          class={`told-mark ${toneOf(line.verdict)}`}
          onClick={() => explain(line.seq)}
        >
          <b>{title(line.verdict)}:</b> <Prose text={line.text} />
        </button>
      </li>
    );
  }
  return (
    <li>
      <button
        type="button"
        class={`${line.kind} ${line.seq > seq ? "later" : ""}`}
        aria-current={isCurrent ? "step" : undefined}
        onClick={() => (line.seq === seq ? explain(seq) : onMove(line.seq))}
      >
        {line.text} {isSkipped && <span class="badge">Not checked</span>}
      </button>
    </li>
  );
}

export function Story({ reading, lines, seq, onMove }: Stepping) {
  const turn = reading.events[seq]?.turn ?? 0;
  const marked = new Set(reading.marks.map((mark) => mark.seq));
  const skipped = new Set(
    reading.marks.filter(({ kind }) => kind === "skipped").map((mark) => mark.seq),
  );
  // The headings tell the phases, and the table beside it the purses.
  const isRoutine = (line: ReplayRow) =>
    line.kind === "phase"
      ? !skipped.has(line.seq)
      : line.kind === "purse" && !marked.has(line.seq) && line.seq !== seq;
  const told = lines.filter((line) => line.turn === turn && !isRoutine(line));
  const current = told.findLast((line) => line.seq <= seq && !line.verdict)?.seq;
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
                .map((line, index) => (
                  <Told
                    key={index}
                    line={line}
                    seq={seq}
                    isCurrent={line.seq === current}
                    isSkipped={skipped.has(line.seq) && line.kind !== "occupier"}
                    onMove={onMove}
                  />
                ))}
            </ol>
          </div>
        ))}
      </div>
    </section>
  );
}
