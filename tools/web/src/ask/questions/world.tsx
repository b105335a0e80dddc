import type { BoardRow } from "../../library/rows";
import { title } from "../../library/vocabulary";
import { Choice, Select, Stepper } from "../../ui/controls";
import { FactionField, otherThan } from "../fields";
import { type Count, counted, standing } from "../notation";
import type { FormProps, Question, Setting } from "../question";

interface State {
  world: string;
  invader: string;
  natives: number;
  battle: string;
  when: string;
  returned: number;
  stayed: string;
  rival: string;
}

const BATTLES = [
  { value: "invader", label: "The invader won" },
  { value: "natives", label: "The natives won" },
  { value: "neither", label: "Both were wiped out" },
  { value: "none", label: "Both are still there" },
];

const WHEN = [
  { value: "now", label: "This turn" },
  { value: "earlier", label: "Last turn" },
];

const STAYED = [
  { value: "stayed", label: "It is still there" },
  { value: "gone", label: "It is gone" },
];

/** The size of an invasion plays no part. */
const INVADERS = 3;

/** Normal counters as far as the world has them. */
function some(home: BoardRow, count: number): Count {
  const normal = Math.min(count, home.normal);
  return { normal, elite: Math.min(count - normal, home.elite) };
}

/** The state, with what its other answers rule out set aside. */
function storyOf(state: State, setting: Setting) {
  const { worlds } = setting;
  const home = (worlds.find(({ place }) => place === state.world) ?? worlds[0]) as BoardRow;
  const invader = otherThan([home.faction], state.invader);
  const most = home.normal + home.elite;
  const natives = Math.min(state.natives, most);
  const battle = natives > 0 ? state.battle : "none";
  const survivors = ["natives", "none"].includes(battle) ? natives : 0;
  return {
    ...state,
    home,
    invader,
    most,
    natives,
    battle,
    survivors,
    holds: ["invader", "none"].includes(battle),
    returned: Math.min(state.returned, most - survivors),
    rival: state.when === "now" || [home.faction, invader].includes(state.rival) ? "" : state.rival,
  };
}

function Form({ state, setting, set }: FormProps<State>) {
  const { home, invader, most, natives, survivors, holds, returned, rival } = storyOf(
    state,
    setting,
  );
  return (
    <>
      <Select
        label="World"
        options={setting.worlds.map(({ place }) => place)}
        value={home.place}
        onChange={(world) => set({ world })}
      />
      <FactionField
        label="Invader"
        but={[home.faction]}
        value={invader}
        onChange={(invader) => set({ invader })}
      />
      <Choice
        label="It landed"
        options={WHEN}
        value={state.when}
        onChange={(when) => set({ when })}
      />
      <Stepper
        label="Natives it found"
        hint={`${title(home.faction)} counters`}
        most={most}
        value={natives}
        onChange={(natives) => set({ natives })}
      />
      {natives > 0 && (
        <Choice
          label="After the battle"
          options={BATTLES}
          value={state.battle}
          onChange={(battle) => set({ battle })}
        />
      )}
      {state.when === "earlier" && (
        <>
          <h2>This turn</h2>
          <Stepper
            label="Natives revived"
            most={most - survivors}
            value={returned}
            onChange={(returned) => set({ returned })}
          />
          <FactionField
            label="Second invader"
            none="None"
            but={[home.faction, invader]}
            value={rival}
            onChange={(rival) => set({ rival })}
          />
          {holds && (
            <Choice
              label="The first invader, by Collection"
              options={STAYED}
              value={state.stayed}
              onChange={(stayed) => set({ stayed })}
            />
          )}
        </>
      )}
    </>
  );
}

export const world: Question<State> = {
  name: "world",
  title: "Who gets this world's spice?",
  about: "Who occupies a homeworld after an invasion, and what it pays.",
  icon: "M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0M6.2 13.5C3.5 15.5 2 17.3 2.6 18.2c1 1.5 6-.2 11.2-3.5s8.6-7.2 7.6-8.7c-.6-.9-2.7-.6-5.6.8",
  initial: {
    world: "caladan",
    invader: "harkonnen",
    natives: 4,
    battle: "invader",
    when: "earlier",
    returned: 2,
    stayed: "stayed",
    rival: "",
  },
  Form,
  open(state, setting) {
    const { home, invader, natives, rival } = storyOf(state, setting);
    const rows = setting
      .homes(home.faction)
      .map((row) => standing(row.faction, row.place, row === home ? some(home, natives) : row));
    return {
      factions: [home.faction, invader, rival],
      position: `2 storm rest=tanks${rows.join("")}`,
    };
  },
  pose(log, state, setting) {
    const { home, invader, natives, survivors, holds, returned, rival } = storyOf(state, setting);
    const { place, faction } = home;
    const land = (faction: string) =>
      log.add(`shipment ${faction} / ${setting.homes(faction)[0]?.place} ${place} ${INVADERS}`);
    const invadersDie = ` / ${invader} ${place} tanks ${INVADERS}`;
    log.add("phase 2 shipment");
    land(invader);
    const losses =
      (survivors < natives ? ` / ${faction} ${place} tanks ${counted(some(home, natives))}` : "") +
      (holds ? "" : invadersDie);
    if (losses) {
      log.add("phase 2 battle");
      log.add(`forces battle place=${place}${losses}`);
    }
    const turn = state.when === "now" ? 2 : 3;
    if (turn === 3 && returned > 0) {
      const [before, after] = [some(home, survivors), some(home, survivors + returned)];
      const count = { normal: after.normal - before.normal, elite: after.elite - before.elite };
      log.add("phase 3 revival");
      log.add(`revival ${faction} ${counted(count)}`);
    }
    if (rival) {
      log.add("phase 3 shipment");
      land(rival);
    }
    if (turn === 3 && holds && state.stayed === "gone") {
      log.add("phase 3 battle");
      log.add(`forces battle place=${place}${invadersDie}`);
    }
    log.add(`phase ${turn} collection`);
    return { operation: "explain", options: { world: place, turn } };
  },
};
