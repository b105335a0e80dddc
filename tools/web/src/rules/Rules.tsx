// Try a rule: the ruleset and its answers, and what they make of the games on this device.
import "./rules.css";
import { useState } from "preact/hooks";
import { readFile, saveFile } from "../app/files";
import { addGames, games, targetsOf } from "../app/games";
import { kept } from "../app/kept";
import { complain, notify } from "../app/notices";
import { href } from "../app/route";
import { useAnswer, work } from "../app/work";
import { run } from "../library/client";
import { vocabulary } from "../library/vocabulary";
import { EXAMPLES } from "../open/examples";
import { Choice, FileButton, Select } from "../ui/controls";
import { Headline } from "../ui/Headline";
import { Icon } from "../ui/Icon";
import { Screen } from "../ui/Screen";
import { plural, Refusal } from "../ui/verdicts";
import { Answers } from "./Answers";
import { Changes } from "./Changes";
import { fileOf, type House, house, houseFrom, settingsOf } from "./house";
import { League } from "./League";

/** The ruleset to compare with; "" is each game's own. */
const from = kept("compare-with", "");

const builtIn = () => vocabulary.names.ruleset.map((name) => ({ value: name, label: name }));

/** What loses the user's answers can be undone. */
function replaceHouse(next: House, text: string) {
  const before = house.peek();
  house.value = next;
  const act = () => {
    house.value = before;
  };
  notify({ text, action: { label: "Undo", act } });
}

async function load([file]: File[]) {
  if (file) replaceHouse(await houseFrom(await readFile(file)), `Loaded ${file.name}.`);
}

function Ruleset() {
  const rules = house.value;
  const changed = Object.keys(rules.answers).length;
  const listed = useAnswer(() => run("rules_list"), []);
  return (
    <section class="card stack" aria-label="Ruleset">
      <Choice
        label="Start from"
        options={builtIn()}
        value={rules.base}
        onChange={(base) => {
          house.value = { ...rules, base };
        }}
      />
      <p class="quiet small about-ruleset">
        {listed?.rows.find(({ name }) => name === rules.base)?.about}
      </p>
      <div class="actions">
        <FileButton onFiles={(files) => load(files).catch(complain)}>Load a file</FileButton>
        <button type="button" class="button" onClick={() => saveFile("house.ini", [fileOf(rules)])}>
          <Icon name="save" /> Save as a file
        </button>
        <button
          type="button"
          class="button"
          disabled={changed === 0}
          onClick={() =>
            replaceHouse({ ...rules, answers: {} }, `Cleared ${plural(changed, "change")}.`)
          }
        >
          <Icon name="undo" /> Clear changes
        </button>
      </div>
    </section>
  );
}

function NoGames() {
  return (
    <section class="card stack">
      <h2>No game is open</h2>
      <p>Open some, and each change here shows at once whom it would have helped.</p>
      <div class="row">
        <a class="button primary" href={href("games")}>
          Open games
        </a>
        <button
          type="button"
          class="button"
          onClick={() => addGames(EXAMPLES.map(({ log }) => ({ log })))}
        >
          Use the examples
        </button>
      </div>
    </section>
  );
}

export function Rules() {
  const [rules, all] = [house.value, games.value];
  const [attempt, setAttempt] = useState(0);
  const outcome = useAnswer(async () => {
    if (all.length === 0) return undefined;
    const [targets, set] = [targetsOf(all), settingsOf(rules)];
    const change = { from: from.peek() || undefined, to: rules.base, set };
    const under = { rules: rules.base, set };
    const judged = await work("Judging your games", async (run) => ({
      listed: await run("games", { targets }),
      diff: await run("diff", { targets, options: { ...change, summary: true } }),
      faction: await run("stats", { targets, options: under }),
      world: await run("stats", { targets, options: { ...under, by: "world" } }),
    }));
    return { all, change, under, judged };
  }, [rules, all, from.value, attempt]);
  const judged = outcome?.judged;
  const total = judged?.diff.rows.find(({ item }) => item === "total");
  const verdict = total
    ? `These rules change ${total.count || "none"} of your ${plural(total.games ?? 0, "game")}.`
    : outcome
      ? "Your games have not been judged."
      : "Judging your games…";
  return (
    <Screen title="Try a rule" lead="Change an answer, and see what it would have done.">
      {all.length > 0 && <Headline text={verdict} more={{ label: "See how", id: "outcome" }} />}
      <div class="columns">
        <div class="stack">
          <Ruleset />
          <Answers />
        </div>
        <div class="stack" id="outcome" tabIndex={-1}>
          {all.length === 0 ? (
            <NoGames />
          ) : (
            <section class="card stack" aria-label="What changes">
              <h2>What changes</h2>
              <Select
                label="Compared with"
                options={[{ value: "", label: "Each game's own" }, ...builtIn()]}
                value={from.value}
                onChange={(name) => {
                  from.value = name;
                }}
              />
              {outcome && !judged && (
                <button type="button" class="button" onClick={() => setAttempt(attempt + 1)}>
                  Judge them again
                </button>
              )}
              {judged?.diff.failure && <Refusal message={judged.diff.failure.message} />}
              {judged && total && (
                <Changes
                  rows={judged.diff.rows}
                  games={outcome.all}
                  listed={judged.listed.rows}
                  options={outcome.change}
                />
              )}
            </section>
          )}
          {judged && (
            <League
              rows={{ faction: judged.faction.rows, world: judged.world.rows }}
              games={outcome.all}
              options={outcome.under}
            />
          )}
        </div>
      </div>
    </Screen>
  );
}
