// The dock that steps and scrubs through a game, with its findings marked along the way.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Mark, WEIGHTS } from "../game/reading";
import { momentOf } from "../game/summary";
import { explain } from "../game/Why";
import { title } from "../library/vocabulary";
import { Icon } from "../ui/Icon";
import type { Stepping } from "./Story";

const MARK_PIXELS = 26;

/** The gravest are placed first, and each stands for those that are too near to tap apart. */
function spaced(marks: readonly Mark[], gap: number): { mark: Mark; count: number }[] {
  const placed: { mark: Mark; count: number }[] = [];
  for (const mark of WEIGHTS.flatMap((kind) => marks.filter((other) => other.kind === kind))) {
    const near = placed.find((other) => Math.abs(other.mark.seq - mark.seq) < gap);
    if (!near) placed.push({ mark, count: 1 });
    else if (near.mark.kind === mark.kind) near.count++;
  }
  return placed.sort((a, b) => a.mark.seq - b.mark.seq);
}

function useWidth() {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(300);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width || 300));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, width] as const;
}

export function Timeline({ reading, lines, seq, onMove }: Stepping) {
  const { events, marks } = reading;
  const last = Math.max(1, events.length - 1);
  const [track, width] = useWidth();
  const gap = (MARK_PIXELS * last) / width;
  const shown = useMemo(() => spaced(marks, gap), [marks, gap]);
  const turns = useMemo(
    () => events.filter((row, index) => row.turn > (events[index - 1]?.turn ?? row.turn)),
    [events],
  );
  const left = (at: number) => ({ left: `${(100 * at) / last}%` });
  const now = events[seq];
  const moment = now ? momentOf(now) : "";
  const sentence = lines.find((line) => line.seq === seq && !line.verdict)?.text ?? now?.event;
  const isLast = seq === events.length - 1;
  const steps = [
    {
      label: "Previous turn",
      icon: "first",
      to: turns.findLast((row) => row.seq < seq)?.seq ?? 0,
      off: seq === 0,
    },
    { label: "Previous event", icon: "back", to: seq - 1, off: seq === 0 },
    { label: "Next event", icon: "next", to: seq + 1, off: isLast },
    {
      label: "Next turn",
      icon: "last",
      to: turns.find((row) => row.seq > seq)?.seq ?? last,
      off: isLast,
    },
  ] as const;

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isTaken =
        event.altKey || event.metaKey || (event.target as Element).closest("input, select, dialog");
      if (step && !isTaken) onMove(seq + step);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [seq, onMove]);

  return (
    <section class="dock" aria-label="Timeline">
      <div class="timeline">
        <button type="button" class="now" onClick={() => explain(seq)}>
          <span class="sentence" aria-live="polite">
            {sentence}
          </span>
          <span class="why">Why?</span>
        </button>
        <div class="scrubber">
          <div class="track" ref={track}>
            {turns.map((row, index) => (
              <span class="tick" key={row.seq} style={left(row.seq)} aria-hidden="true">
                {(turns[index + 1]?.seq ?? Infinity) - row.seq > gap * 0.6 && row.turn}
              </span>
            ))}
            {shown.map(({ mark, count }) => (
              <button
                type="button"
                key={mark}
                class={`mark ${mark.kind}`}
                style={left(mark.seq)}
                title={mark.text}
                aria-label={`${title(mark.label)} at event ${mark.seq}${count > 1 ? `, and ${count - 1} more nearby` : ""}`}
                onClick={() => explain(mark.seq)}
              >
                <span
                  data-sign={
                    { bad: count > 1 ? Math.min(count, 99) : "!", doubt: "?", skipped: "" }[
                      mark.kind
                    ]
                  }
                />
              </button>
            ))}
          </div>
          <input
            type="range"
            aria-label="Event"
            aria-valuetext={`${seq}: ${moment}`}
            min={0}
            max={events.length - 1}
            value={seq}
            style={{ "--done": `${(100 * seq) / last}%` }}
            onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
          />
        </div>
        <div class="steppers">
          {steps.map(({ label, icon, to, off }) => (
            <button
              type="button"
              class="button plain square"
              key={label}
              aria-label={label}
              title={label}
              aria-disabled={off}
              onClick={() => onMove(to)}
            >
              <Icon name={icon} />
            </button>
          ))}
          <p class="moment">{moment}</p>
        </div>
      </div>
    </section>
  );
}
