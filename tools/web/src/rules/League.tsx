// The rows of `stats`, by faction or by world.
import { useState } from "preact/hooks";
import type { Game } from "../app/games";
import type { Options } from "../library/calls";
import type { StatsRow } from "../library/rows";
import { title } from "../library/vocabulary";
import { PostButton } from "../share/PostButton";
import { Choice } from "../ui/controls";
import { Dot } from "../ui/Faction";

type By = "faction" | "world";

/** Its column, its heading, and the columns that count what may add to it. */
type Figure = [column: string, heading: string, ...doubts: string[]];

const FIGURES: Record<By, Figure[]> = {
  faction: [
    ["games", "Games"],
    ["wins", "Wins", "undecided"],
    ["income", "Income", "income_unresolved", "games_without_purse"],
    ["battles_won", "Battles won", "battles_unknown"],
    ["battles_lost", "Battles lost", "battles_unknown"],
    ["turns_occupier", "Turns occupier", "turns_unresolved"],
    ["turns_occupied", "Turns occupied", "turns_unresolved"],
    ["revived_free", "Revived free", "revived_unresolved"],
    ["revived_paid", "Revived paid", "revived_unresolved"],
  ],
  world: [
    ["games", "Games"],
    ["games_occupied", "Games occupied", "turns_unresolved"],
    ["turns_occupied", "Turns occupied", "turns_unresolved"],
    ["income", "Spice paid", "income_unresolved"],
    ["battles_won", "Natives won", "battles_unknown"],
    ["battles_lost", "Natives lost", "battles_unknown"],
  ],
};

const isPartial = (row: StatsRow, [, , ...doubts]: Figure) => doubts.some((doubt) => row[doubt]);

export function League(props: {
  rows: Record<By, StatsRow[]>;
  games: readonly Game[];
  options: Options;
}) {
  const [by, setBy] = useState<By>("faction");
  const [rows, figures] = [props.rows[by], FIGURES[by]];
  return (
    <section class="card stack" aria-label="The league">
      <h2>The league under these rules</h2>
      <Choice
        label="Count by"
        options={Object.keys(FIGURES)}
        value={by}
        onChange={(by) => setBy(by as By)}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="league" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">{title(by)}</th>
              {figures.map(([column, heading]) => (
                <th scope="col" class="number" key={column}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row[by]}>
                <th scope="row">
                  <span class="faction">
                    <Dot faction={`${row.native ?? row.faction}`} /> {title(`${row[by]}`)}
                  </span>
                </th>
                {figures.map((figure) => (
                  <td class="number" key={figure[0]}>
                    {row[figure[0]]}
                    <span class="partial">{isPartial(row, figure) && "+"}</span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="quiet small sideways">The table scrolls sideways.</p>
      {rows.some((row) => figures.some((figure) => isPartial(row, figure))) && (
        <p class="quiet small">+ Perhaps more: a log does not say, or the rules leave it open.</p>
      )}
      <PostButton
        what="the figures"
        operation="stats"
        games={props.games}
        options={{ ...props.options, by }}
      />
    </section>
  );
}
