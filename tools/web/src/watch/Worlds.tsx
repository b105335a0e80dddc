import { useState } from "preact/hooks";
import { callOn, type Game } from "../app/games";
import { useAnswer } from "../app/work";
import { run } from "../library/client";
import type { BoardRow, WorldRow } from "../library/rows";
import { title } from "../library/vocabulary";
import { Explanation } from "../ui/Explanation";
import { colourOf } from "../ui/Faction";
import { Sheet } from "../ui/Sheet";
import { Refusal } from "../ui/verdicts";
import { Force } from "./Factions";

interface Props {
  game: Game;
  worlds: readonly WorldRow[];
  board: readonly BoardRow[];
  turn: number;
}

function WorldSheet({
  game,
  row,
  turn,
  onClose,
}: {
  game: Game;
  row: WorldRow;
  turn: number;
  onClose(): void;
}) {
  const told = useAnswer(
    () => run("explain", callOn(game, { world: row.world, turn })),
    [game, row.world, turn],
  );
  return (
    <Sheet title={title(row.world)} onClose={onClose}>
      {row.effects.length + row.open_effects.length > 0 && (
        <>
          <p class="eyebrow">In force</p>
          <ul class="row">
            {row.effects.map((effect) => (
              <li class="badge" key={effect}>
                {title(effect)}
              </li>
            ))}
            {row.open_effects.map((effect) => (
              <li class="badge doubt" key={effect}>
                Perhaps: {title(effect)}
              </li>
            ))}
          </ul>
        </>
      )}
      {told?.failure ? (
        <Refusal message={told.failure.message} />
      ) : (
        told && <Explanation rows={told.rows} />
      )}
    </Sheet>
  );
}

export function Worlds({ game, worlds, board, turn }: Props) {
  const [opened, open] = useState<string>();
  const shown = worlds.find(({ world }) => world === opened);
  return (
    <section class="card stack" aria-label="Homeworlds">
      <h2>Homeworlds</h2>
      <ul class="worlds">
        {worlds.map((row) => {
          const foreigners = board.filter(
            ({ place, faction }) => place === row.world && faction !== row.native,
          );
          const isWide = foreigners.length > 0 || row.occupier || row.candidates.length > 0;
          return (
            <li key={row.world} class={isWide ? "invaded" : ""}>
              <button type="button" onClick={() => open(row.world)}>
                <span class={`planet ${row.side}`} style={{ "--colour": colourOf(row.native) }}>
                  {row.population}
                </span>
                <span class="world-name">
                  <b>{title(row.world)}</b>
                  <span class="quiet">{row.side ? title(row.side) : title(row.native)}</span>
                </span>
                {isWide && (
                  <span class="invaders">
                    {row.occupier && <b>Occupied by {title(row.occupier)}</b>}
                    {row.candidates.length > 0 && (
                      <b>Unresolved: {row.candidates.map(title).join(" or ")}</b>
                    )}
                    {foreigners.map((force) => (
                      <Force key={force.faction} {...force} />
                    ))}
                  </span>
                )}
              </button>
            </li>
          );
        })}
      </ul>
      {shown && <WorldSheet game={game} row={shown} turn={turn} onClose={() => open(undefined)} />}
    </section>
  );
}
