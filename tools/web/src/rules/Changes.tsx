// The summary of a diff, and each game's rows on a tap.
import { useState } from "preact/hooks";
import { type Game, targetsOf } from "../app/games";
import { href } from "../app/route";
import { useAnswer } from "../app/work";
import { nameOf } from "../game/summary";
import type { Options } from "../library/calls";
import { run } from "../library/client";
import type { DiffRow, GameRow } from "../library/rows";
import { title } from "../library/vocabulary";
import { PostButton } from "../share/PostButton";
import { Faction } from "../ui/Faction";
import { Icon } from "../ui/Icon";
import { Paged } from "../ui/Paged";
import { Sheet } from "../ui/Sheet";
import { Prose, plural } from "../ui/verdicts";
import { asked, meaningOf } from "./wording";

interface Props {
  rows: readonly DiffRow[];
  games: readonly Game[];
  /** A row for each of the games. */
  listed: readonly GameRow[];
  options: Options;
}

const HEADINGS = {
  newly_illegal: "Plays newly illegal",
  newly_legal: "Plays newly legal",
  newly_unresolved: "Newly unresolved",
  newly_decided: "No longer unresolved",
  newly_wrong: "Rulings newly wrong or missing",
  newly_right: "Rulings no longer wrong",
};

const signed = (number: number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));
const inGames = ({ games }: DiffRow) => `in ${plural(games ?? 0, "game")}`;

function NetSpice({ rows }: { rows: DiffRow[] }) {
  const most = Math.max(1, ...rows.map(({ net }) => Math.abs(net ?? 0)));
  return (
    <table class="net">
      <caption class="eyebrow">Net spice</caption>
      <tbody>
        {rows.map(({ faction, net, in_doubt }) => (
          <tr key={faction}>
            <th scope="row">
              <Faction name={faction ?? ""} />
            </th>
            <td>
              <span
                class={(net ?? 0) < 0 ? "bar loss" : "bar"}
                style={{ width: `${(50 * Math.abs(net ?? 0)) / most}%` }}
              />
            </td>
            <td class="number">
              {in_doubt ? <span class="quiet small">{in_doubt} in doubt · </span> : null}{" "}
              <b>{signed(net ?? 0)}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Causes({ rows }: { rows: DiffRow[] }) {
  const questions = useAnswer(() => run("rules_show", { argument: "standard" }), [])?.rows;
  return (
    <div class="stack listing">
      <h3 class="eyebrow">The answers that do it</h3>
      <ul>
        {rows.map((row) => {
          const question = questions?.find(({ question }) => question === row.question);
          return (
            question && (
              <li key={row.question}>
                {asked(question.question, question.asks)} <b>{meaningOf(question, row.after)}</b>
                <p class="quiet small">
                  Was: {meaningOf(question, row.before)} · matters {inGames(row)}
                </p>
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}

function Movement({ row }: { row: DiffRow }) {
  const subject = [row.faction, row.world].flatMap((name) => (name ? [title(name)] : []));
  const [before, after] = [row.before, row.after].map((value) => `${value ?? "none"}`);
  const isFinding = row.view === "audit" && row.column === "verdict";
  return (
    <>
      <p class="quiet small">
        {[row.turn === null ? "At the end" : `Turn ${row.turn}`, title(row.view ?? "")].join(" · ")}
        {row.about && row.about !== "normal" && ` · ${row.about.replaceAll("_", " ")}`}
      </p>
      {subject.join(", ")}:{" "}
      {isFinding && row.before === null ? (
        <>
          now <b>{after}</b>
        </>
      ) : isFinding && row.after === null ? (
        <>
          no longer <b>{before}</b>
        </>
      ) : (
        <>
          {row.column?.replaceAll("_", " ")} from <b>{before}</b> to <b>{after}</b>
        </>
      )}
    </>
  );
}

function GameChanges(props: { game: Game; name: string; options: Options; onClose(): void }) {
  const { game, options } = props;
  const diff = useAnswer(() => run("diff", { targets: targetsOf([game]), options }), [options]);
  return (
    <Sheet
      title={props.name}
      onClose={props.onClose}
      footer={
        <a class="button" href={href(`game/${game.key}/watch`)}>
          Watch this game
        </a>
      }
    >
      <div class="stack listing">
        <Paged items={diff?.rows ?? []} size={50} draw={(row) => <Movement row={row} />} />
        {diff?.rows.length === 0 && <p>Nothing changes in this one.</p>}
      </div>
    </Sheet>
  );
}

export function Changes({ rows, games, listed, options }: Props) {
  const [opened, open] = useState<{ game: Game; name: string }>();
  const of = (item: string) => rows.filter((row) => row.item === item);
  const ids = new Set(of("game").map(({ game }) => game));
  if (ids.size === 0) return <p>Every ruling and every payment stays as it was.</p>;
  const affected = games.flatMap((game, index) =>
    ids.has(listed[index]?.game ?? "") ? [{ game, name: nameOf(listed[index]) }] : [],
  );
  const plays = of("play");
  return (
    <>
      {of("spice").length > 0 && <NetSpice rows={of("spice")} />}
      {Object.entries(HEADINGS).map(([change, heading]) => {
        const rules = of("rule").filter((row) => row.change === change);
        return (
          rules.length > 0 && (
            <div class="stack listing" key={change}>
              <h3 class="eyebrow">{heading}</h3>
              <ul>
                {rules.map((row) => {
                  const play = plays.find((one) => one.change === change && one.rule === row.rule);
                  return (
                    <li key={row.rule}>
                      <p class="row spread">
                        <code>{row.rule}</code>
                        <span class="small">
                          {row.count} {inGames(row)}
                        </span>
                      </p>
                      {play && (
                        <p class="quiet small">
                          The objection in {play.game}, turn {play.turn}:{" "}
                          <Prose text={play.text ?? ""} />
                        </p>
                      )}
                    </li>
                  );
                })}
              </ul>
            </div>
          )
        );
      })}
      <Causes rows={of("answer").filter(({ games }) => games)} />
      <div class="stack listing">
        <h3 class="eyebrow">Games affected</h3>
        <Paged
          items={affected}
          size={6}
          draw={(item) => (
            <button type="button" onClick={() => open(item)}>
              {item.name} <Icon name="next" />
            </button>
          )}
        />
      </div>
      <p class="quiet small">{of("note")[0]?.text}</p>
      <PostButton what="the changes" operation="diff" games={games} options={options} />
      {opened && <GameChanges {...opened} options={options} onClose={() => open(undefined)} />}
    </>
  );
}
