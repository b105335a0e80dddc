// The battles of a turn, each with its outcome. A tap explains one.
import { explain } from "../game/Why";
import type { BattleRow } from "../library/rows";
import { title } from "../library/vocabulary";
import { Faction } from "../ui/Faction";

function outcomeOf({ winner, decided_by, bounty }: BattleRow) {
  const how = decided_by && decided_by !== "total" ? ` (${decided_by})` : "";
  if (!winner) return "no winner known";
  if (winner === "none") return `no winner${how}`;
  return `won by ${title(winner)}${how}${bounty ? `, for a bounty of ${bounty}` : ""}`;
}

export function Battles({ rows }: { rows: readonly BattleRow[] }) {
  if (rows.length === 0) return null;
  return (
    <section class="card stack" aria-label="Battles">
      <h2>This turn's battles</h2>
      <ul class="battles">
        {rows.map((row) => (
          <li key={row.seq}>
            <button type="button" onClick={() => explain(row.seq)}>
              <span class="quiet small">
                {title(row.place)}: {outcomeOf(row)}
              </span>
              {(["aggressor", "defender"] as const).map((side) => (
                <span key={side} class={row[side] === row.winner ? "won" : ""}>
                  <Faction name={row[side]} /> {row[`${side}_total`]}
                </span>
              ))}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
