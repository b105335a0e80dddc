// The rows of `explain` and `quote`: the answer, its reasons, and what other rulesets say.
import "./explanation.css";
import type { ExplainRow } from "../library/rows";
import { Icon } from "./Icon";
import { Prose, toneOf, Verdict } from "./verdicts";

interface Props {
  /** Of one explanation, as `partsOf` gives them. */
  rows: readonly ExplainRow[];
}

const STEPS = ["fact", "printed", "choice", "result"];

export function partsOf<Row extends ExplainRow>(rows: readonly Row[]): Row[][] {
  const parts: Row[][] = [];
  for (const row of rows) {
    if (row.kind === "verdict" || parts.length === 0) parts.push([]);
    parts.at(-1)?.push(row);
  }
  return parts;
}

/** The opening of an explanation ends where its steps, rulesets or assumptions begin. */
function openingSize(rows: Props["rows"]): number {
  const end = rows.findIndex(({ kind }) => [...STEPS, "ruleset", "assumed"].includes(kind));
  return end < 0 ? rows.length : end;
}

const groupOf = (row: ExplainRow) => [row.group ?? []].flat().join(", ");

/** The first sentence, and the conclusions that go with it. */
export function Conclusion({ rows }: Props) {
  const [first, ...further] = rows.slice(0, openingSize(rows));
  if (!first) return null;
  return (
    <div class={`conclusion ${toneOf(first.verdict)}`}>
      <p class="sentence">
        <Verdict verdict={first.verdict} /> <Prose text={first.text} />
      </p>
      {further.map((row, index) => (
        <p key={index} class={row.kind === "also" ? "" : "quiet"}>
          <Verdict verdict={row.kind === "also" ? row.verdict : null} /> <Prose text={row.text} />
        </p>
      ))}
    </div>
  );
}

function Step({ row, cites }: { row: ExplainRow; cites: boolean }) {
  const concludes = row.kind === "result" || row.kind === "also";
  return (
    <li class={concludes ? "result" : row.kind}>
      <p>
        {concludes && <Verdict verdict={row.verdict} />} <Prose text={row.text} />
      </p>
      {row.when && <p class="only-if">Only if {row.when}.</p>}
      {cites && <code class="cited">{row.event}</code>}
      {row.authority && (
        <p class="authority">
          <Icon name={row.kind === "printed" ? "book" : "rules"} />
          {row.authority}
        </p>
      )}
    </li>
  );
}

/** The steps with their authority, where the rulesets disagree, and what was assumed. */
export function Reasons({ rows, hideEvents }: Props & { hideEvents?: boolean }) {
  const rest = rows.slice(openingSize(rows));
  const steps = rest.filter(({ kind }) => kind !== "ruleset" && kind !== "assumed");
  const others = rest.filter(
    (row) => row.kind === "ruleset" && groupOf(row).split(",")[0] === row.ruleset,
  );
  const assumed = rest.filter(({ kind }) => kind === "assumed");
  const isFirstToCite = (row: ExplainRow) =>
    steps.find((step) => step.event && step.seq === row.seq) === row;
  return (
    <div class="reasons">
      {steps.length > 0 && (
        <>
          <p class="eyebrow">Why, under {rows[0]?.ruleset}</p>
          <ol class="steps">
            {steps.map((row, index) => (
              <Step key={index} row={row} cites={!hideEvents && isFirstToCite(row)} />
            ))}
          </ol>
        </>
      )}
      {others.length > 0 && (
        <>
          <p class="eyebrow">
            {others.every((row) => row.agrees) ? "The rulesets agree" : "The rulesets disagree"}
          </p>
          <ul class="others">
            {others.map((row) => (
              <li key={row.ruleset} class={row.agrees ? "" : "differs"}>
                <b>{groupOf(row)}</b> <Prose text={row.text} />
              </li>
            ))}
          </ul>
        </>
      )}
      {assumed.length > 0 && <p class="eyebrow">Assumed</p>}
      {assumed.map((row, index) => (
        <p key={index} class="quiet small">
          <Prose text={row.text} />
        </p>
      ))}
    </div>
  );
}

/** Every explanation in the rows, whole. */
export function Explanation({ rows }: Props) {
  return (
    <>
      {partsOf(rows).map((part, index) => (
        <div class="stack" key={index}>
          <Conclusion rows={part} />
          <Reasons rows={part} />
        </div>
      ))}
    </>
  );
}
