// The rows of `explain` and `quote`: the answer, its reasons, and what other rulesets say.
import "./explanation.css";
import type { ExplainRow } from "../library/rows";
import { Icon } from "./Icon";
import { Prose, toneOf, Verdict } from "./verdicts";

interface Props {
  /** Of one explanation, as `partsOf` gives them. */
  rows: readonly ExplainRow[];
  /** The row that the screen shows as its answer already. */
  said?: ExplainRow;
  /** Where the user has no log in sight. */
  hideEvents?: boolean;
}

const STEPS = ["fact", "printed", "choice", "result"];

function partsOf<Row extends ExplainRow>(rows: readonly Row[]): Row[][] {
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
function Conclusion({ rows, said }: Props) {
  const opening = rows.slice(0, openingSize(rows));
  const lines = (shown: typeof opening) =>
    shown.map((row, index) => (
      <p key={index} class={row.kind === "also" ? "" : "quiet"}>
        <Verdict verdict={row.kind === "reading" ? null : row.verdict} /> <Prose text={row.text} />
      </p>
    ));
  const [first, ...further] = opening;
  if (said || !first) return <>{lines(opening.filter((row) => row !== said))}</>;
  return (
    <div class={`conclusion ${toneOf(first.verdict)}`}>
      <p class="sentence">
        <Verdict verdict={first.verdict} /> <Prose text={first.text} />
      </p>
      {lines(further)}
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
function Reasons({ rows, hideEvents }: Props) {
  const rest = rows.slice(openingSize(rows));
  const steps = rest.filter(({ kind }) => kind !== "ruleset" && kind !== "assumed");
  const others = rest
    .filter((row) => row.kind === "ruleset" && groupOf(row).split(",")[0] === row.ruleset)
    .sort((a, b) => Number(a.agrees) - Number(b.agrees));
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
export function Explanation({ rows, ...rest }: Props) {
  return (
    <>
      {partsOf(rows).map((part, index) => (
        <div class="stack" key={index}>
          <Conclusion rows={part} {...rest} />
          <Reasons rows={part} {...rest} />
        </div>
      ))}
    </>
  );
}
