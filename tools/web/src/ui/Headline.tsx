// An answer that stays at the top of the window while the form under it is worked.
import "./headline.css";
import type { ComponentChildren } from "preact";
import { Prose, toneOf, Verdict } from "./verdicts";

interface Props {
  text: string;
  verdict?: string | null;
  tone?: string;
  /** The part of the screen that says more. */
  more?: { label: string; id: string };
  /** Badges. */
  children?: ComponentChildren;
}

const SHORT = 66;

/** Whether all of it is sure to show. The screen must give a longer text again, whole. */
export const fitsHeadline = (text: string, window: "narrow" | "wide" = "narrow") =>
  text.length <= { narrow: 90, wide: 120 }[window];

function jumpTo(id: string) {
  const part = document.getElementById(id);
  part?.focus({ preventScroll: true });
  part?.scrollIntoView();
}

export function Headline({ text, verdict = null, tone = toneOf(verdict), more, children }: Props) {
  const isLong = text.length + (verdict?.length ?? 0) > SHORT;
  return (
    <section class="headline" aria-label="The answer">
      <div class={`conclusion ${tone}`}>
        <p class={isLong ? "sentence long" : "sentence"} role="status">
          <Verdict verdict={verdict} /> <Prose text={text} />
        </p>
        {more && (
          <button type="button" class="why" onClick={() => jumpTo(more.id)}>
            {children} <b>{more.label}</b>
          </button>
        )}
      </div>
    </section>
  );
}
