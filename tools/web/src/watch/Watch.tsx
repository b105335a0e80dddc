// The table as it stood after any event, with the turn retold beside it.
import "./watch.css";
import { callOn, type Game } from "../app/games";
import { replace, route } from "../app/route";
import { useAnswer } from "../app/work";
import type { Reading } from "../game/reading";
import { run } from "../library/client";
import { Refusal } from "../ui/verdicts";
import { Arrakis } from "./Arrakis";
import { Battles } from "./Battles";
import { Factions } from "./Factions";
import { Story } from "./Story";
import { Timeline } from "./Timeline";
import { Worlds } from "./Worlds";

/** With no seq, as the log ends. */
export async function tableAt(game: Game, at?: number) {
  const call = callOn(game, { at });
  const [worlds, board, purses] = await Promise.all([
    run("show worlds", call),
    run("show board", call),
    run("show purses", call),
  ]);
  return {
    failure: board.failure,
    worlds: worlds.rows,
    board: board.rows,
    purses: purses.rows,
  };
}

/** The sector that this turn's storm was written down in. */
function stormAt({ events }: Reading, seq: number): number | undefined {
  const storm = events.findLast(
    (row) =>
      row.type === "storm" && row.seq <= seq && row.turn === events[seq]?.turn && !row.status,
  );
  return storm && Number(storm.event.split(" ")[1]);
}

export function Watch({ reading }: { reading: Reading }) {
  const { game, events } = reading;
  const last = events.length - 1;
  const asked = Number.parseInt(route.value.query.get("at") ?? "", 10);
  const seq = asked >= 0 && asked < last ? asked : last;
  const move = (to: number) =>
    replace(`game/${game.key}/watch`, { at: Math.max(0, Math.min(last, to)) });
  const whole = useAnswer(async () => {
    const [told, map, battles] = await Promise.all([
      run("replay", callOn(game)),
      run("show map", callOn(game)),
      run("show battles", callOn(game)),
    ]);
    return {
      lines: told.rows,
      battles: battles.rows,
      hasMap: map.rows.some((row) => row.territory && row.territory !== "arrakis"),
    };
  }, [reading]);
  const table = useAnswer(async () => {
    const [rest, map] = await Promise.all([
      tableAt(game, seq),
      run("show map", callOn(game, { at: seq })),
    ]);
    return { ...rest, map: map.rows };
  }, [reading, seq]);
  if (!whole || !table) return null;
  const arrakis = <Arrakis rows={table.map} storm={stormAt(reading, seq)} drawn={whole.hasMap} />;
  return (
    <div class={whole.hasMap ? "watch mapped" : "watch"}>
      {table.failure && <Refusal message={table.failure.message} />}
      {whole.hasMap && arrakis}
      <div class="stack">
        <Worlds
          game={game}
          worlds={table.worlds}
          board={table.board}
          turn={events[seq]?.turn ?? 0}
        />
        <Factions
          factions={reading.row?.factions ?? []}
          board={table.board}
          purses={table.purses}
        />
        <Battles
          rows={whole.battles.filter((row) => row.turn === events[seq]?.turn && row.seq <= seq)}
        />
        {!whole.hasMap && arrakis}
      </div>
      <Story reading={reading} lines={whole.lines} seq={seq} onMove={move} />
      <Timeline reading={reading} lines={whole.lines} seq={seq} onMove={move} />
    </div>
  );
}
