// One game: its heading and tabs, at #/game/KEY/TAB.
import "./game.css";
import { type Game, games } from "../app/games";
import { href, route } from "../app/route";
import { useAnswer } from "../app/work";
import { title } from "../library/vocabulary";
import { Log } from "../log/Log";
import { Share } from "../share/Share";
import { Screen } from "../ui/Screen";
import { Refusal } from "../ui/verdicts";
import { Watch } from "../watch/Watch";
import { Findings } from "./Findings";
import { read } from "./reading";
import { describe, nameOf, rulesOf } from "./summary";
import { Why } from "./Why";

const TABS = ["watch", "findings", "log", "share"];
const BACK = { href: href("games"), label: "All games" };

function Opened({ game, tab }: { game: Game; tab: string }) {
  const reading = useAnswer(() => read(game), [game.log, game.rules, `${game.set}`]);
  const row = reading?.row;
  const count = reading?.audit.rows.length ?? 0;
  const failure = reading?.audit.failure;
  return (
    <Screen
      title={reading ? nameOf(row) : "Game"}
      lead={row ? [describe(row), ...rulesOf(game)].join(" · ") : "\u00a0"}
      back={BACK}
      aside={
        <nav class="tabs" aria-label="This game">
          {TABS.map((name) => (
            <a
              key={name}
              href={href(`game/${game.key}/${name}`)}
              aria-current={name === tab ? "page" : undefined}
            >
              {title(name)}
              {name === "findings" && count > 0 && (
                <span class={`badge ${reading?.audit.counts.faults ? "bad" : "doubt"}`}>
                  {count}
                </span>
              )}
            </a>
          ))}
        </nav>
      }
    >
      {game.draft !== undefined && tab !== "log" && (
        <p class="banner doubt">
          This is the game as it last read.{" "}
          <a href={href(`game/${game.key}/log`)}>The log has a line to mend.</a>
        </p>
      )}
      {failure && <Refusal message={failure.message} />}
      {tab === "log" && <Log game={game} reading={reading} />}
      {tab === "share" && <Share game={game} row={row} />}
      {reading && tab === "findings" && <Findings game={game} reading={reading} />}
      {reading && tab === "watch" && !failure && <Watch reading={reading} />}
      {reading && <Why reading={reading} />}
    </Screen>
  );
}

export function GameScreen() {
  const [, key, tab = ""] = route.value.path;
  const game = games.value.find((other) => other.key === key);
  if (game) return <Opened key={key} game={game} tab={TABS.includes(tab) ? tab : "watch"} />;
  return (
    <Screen title="That game is not here" back={BACK} narrow>
      <p>
        It was removed, or it is kept on another device. An address like this one holds no log: to
        pass a game on, use <b>Copy a link</b> in its Share tab.
      </p>
    </Screen>
  );
}
