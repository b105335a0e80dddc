// The game that is being played, which all the questions share.
import { callOn } from "../app/games";
import { kept } from "../app/kept";
import { useAnswer } from "../app/work";
import { run } from "../library/client";
import { title, vocabulary } from "../library/vocabulary";
import { house } from "../rules/house";
import { Choice, Choices, Select, Toggle } from "../ui/controls";
import { plural } from "../ui/verdicts";
import type { Setting, Table } from "./question";

/** In place of a ruleset's name: the rules that are being tried. */
export const HOUSE = "";

const table = kept<Table>("table", {
  mode: "advanced",
  homeworlds: true,
  seated: ["atreides", "bene_gesserit", "emperor", "fremen", "harkonnen", "guild"],
  rules: "standard",
});

export function useSetting(): Setting | undefined {
  const now = table.value;
  return useAnswer(async () => {
    const header = `game all ${now.mode} ${vocabulary.names.faction}\n`;
    const { rows } = await run("show board", callOn({ log: header }));
    return {
      ...now,
      worlds: rows,
      homes: (faction) => rows.filter((row) => row.faction === faction),
    };
  }, [now, house.value]);
}

export function TableFields() {
  const { mode, homeworlds, seated, rules } = table.value;
  const set = (change: Partial<Table>) => {
    table.value = { ...table.value, ...change };
  };
  const summary = [title(mode), plural(seated.length, "faction"), rules || "your rules"];
  return (
    <details class="card folded">
      <summary>
        <span>
          Your table <span class="quiet small">{summary.join(" · ")}</span>
        </span>
      </summary>
      <div class="stack">
        <Choice
          label="Game"
          options={["basic", "advanced"]}
          value={mode}
          onChange={(mode) => set({ mode })}
        />
        <Toggle label="Homeworlds" value={homeworlds} onChange={(on) => set({ homeworlds: on })} />
        <Choices
          label="Playing"
          hint="Any that a question names is seated too."
          options={vocabulary.names.faction}
          value={seated}
          onChange={(seated) => seated.length >= 2 && set({ seated })}
        />
        <Select
          label="Ruleset"
          options={[
            ...vocabulary.names.ruleset.map((name) => ({ value: name, label: name })),
            { value: HOUSE, label: "Yours, from Rules" },
          ]}
          value={rules}
          onChange={(rules) => set({ rules })}
        />
      </div>
    </details>
  );
}
