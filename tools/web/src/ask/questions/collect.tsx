import { run } from "../../library/client";
import { title, vocabulary } from "../../library/vocabulary";
import { Choice, Choices, Select, Stepper } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { CountFields, Entry, FactionField, More, otherThan, territoriesOf } from "../fields";
import { type Count, named, size, standing, sum, within } from "../notation";
import type { Draft, FormProps, Question, Setting } from "../question";
import { Statement } from "../Statement";

interface Pile {
  territory: string;
  sector?: string;
  spice: number;
  count: Count;
}

interface State {
  faction: string;
  piles: Pile[];
  held: readonly string[];
  contested: readonly string[];
  home: number;
  occupied: readonly string[];
  occupier: string;
}

const ONE: Count = { normal: 1, elite: 0 };

const namesOf = (terrain: string) => territoriesOf(terrain).map(({ name }) => name);

const sectorsOf = (territory: string) =>
  vocabulary.territories.find(({ name }) => name === territory)?.sectors.map(String) ?? [];

const sectorOf = ({ territory, sector = "" }: Pile) =>
  sectorsOf(territory).includes(sector) ? sector : `${sectorsOf(territory)[0]}`;

const spotOf = (pile: Pile) =>
  sectorsOf(pile.territory).length > 1 ? `${pile.territory}@${sectorOf(pile)}` : pile.territory;

const foreignWorlds = ({ faction }: State, setting: Setting) =>
  setting.homeworlds ? setting.worlds.filter((row) => row.faction !== faction) : [];

const occupierOf = ({ faction, occupier }: State, setting: Setting) =>
  setting.homeworlds && occupier !== faction ? occupier : "";

function Form({ state, setting, set }: FormProps<State>) {
  const { faction, piles, held } = state;
  const homes = setting.homes(faction);
  const free = namesOf("sand").filter((name) => !piles.some((pile) => pile.territory === name));
  return (
    <>
      <FactionField value={faction} onChange={(faction) => set({ faction })} />
      {setting.homeworlds && (
        <Stepper
          label="Counters at home"
          most={homes[0]?.normal}
          value={state.home}
          onChange={(home) => set({ home })}
        />
      )}
      <Choices
        label="It holds"
        options={namesOf("stronghold")}
        value={held}
        onChange={(held) => set({ held })}
      />
      <div>
        {piles.map((pile, index) => {
          const change = (part: Partial<Pile>) =>
            set({ piles: piles.with(index, { ...pile, ...part }) });
          return (
            <Entry
              key={index}
              label="Spice in the desert"
              onRemove={() => set({ piles: piles.toSpliced(index, 1) })}
            >
              <Select
                label="Territory"
                options={[pile.territory, ...free].sort()}
                value={pile.territory}
                onChange={(territory) => change({ territory })}
              />
              {sectorsOf(pile.territory).length > 1 && (
                <Choice
                  label="Sector"
                  options={sectorsOf(pile.territory)}
                  value={sectorOf(pile)}
                  onChange={(sector) => change({ sector })}
                />
              )}
              <Stepper
                label="Spice there"
                least={1}
                value={pile.spice}
                onChange={(spice) => change({ spice })}
              />
              <CountFields
                label="in its sector"
                most={sum(homes)}
                value={pile.count}
                onChange={(count) => change({ count })}
              />
            </Entry>
          );
        })}
      </div>
      <button
        type="button"
        class="button"
        disabled={free.length === 0}
        onClick={() =>
          set({ piles: [...piles, { territory: `${free[0]}`, spice: 6, count: ONE }] })
        }
      >
        <Icon name="plus" /> Add a pile of spice
      </button>
      <More label="Enemies and discoveries" isUsed={state.contested.length > 0}>
        <Choices
          label="Discoveries it holds"
          options={namesOf("discovery")}
          value={held}
          onChange={(held) => set({ held })}
        />
        {held.length > 0 && (
          <Choices
            label="An enemy stands there too"
            options={held}
            value={state.contested}
            onChange={(contested) => set({ contested })}
          />
        )}
      </More>
      {setting.homeworlds && (
        <More label="Occupied worlds" isUsed={state.occupied.length > 0 || state.occupier !== ""}>
          <FactionField
            label="Its home is occupied by"
            none="Nobody"
            but={[faction]}
            value={occupierOf(state, setting)}
            onChange={(occupier) => set({ occupier })}
          />
          <Choices
            label="It occupies"
            options={foreignWorlds(state, setting).map(({ place }) => place)}
            value={state.occupied}
            onChange={(occupied) => set({ occupied })}
          />
        </More>
      )}
    </>
  );
}

/** A harvest must give its amount. So each is written as 0, and then as the audit corrects it. */
async function writeHarvests(log: Draft, lines: ((amount: number) => string)[]) {
  const seqs = lines.map((line) => log.add(line(0)));
  // Where the rules in use leave it open, standard's amount is one of their readings.
  const audits = await Promise.all([
    run("audit", log.call()),
    run("audit", log.call({ rules: "standard" })),
  ]);
  const rows = audits.flatMap(({ rows }) => rows);
  for (const [index, seq] of seqs.entries()) {
    if (!audits[0].rows.some((row) => row.seq === seq)) continue; // nothing is due
    const due = rows.find((row) => row.seq === seq && typeof row.derived === "number");
    if (due) log.rewrite(seq, `${lines[index]?.(due.derived as number)}`);
  }
}

export const collect: Question<State> = {
  name: "collect",
  title: "What do I collect?",
  about: "From the desert, strongholds and worlds, all added up.",
  icon: "M2.5 19c3.5-4 6-6 9.5-6s6 2 9.5 6zM12 4l2 2.5L12 9l-2-2.5zM6 9.5v.01M18 9.5v.01",
  initial: {
    faction: "harkonnen",
    piles: [{ territory: "hagga_basin", sector: "12", spice: 10, count: { normal: 3, elite: 0 } }],
    held: ["carthag"],
    contested: [],
    home: 4,
    occupied: [],
    occupier: "",
  },
  Form,
  Detail: Statement,
  open(state, setting) {
    const { faction, piles, held } = state;
    const homes = setting.homes(faction);
    const home = homes[0]?.place ?? "";
    const occupier = occupierOf(state, setting);
    const enemy = otherThan([faction], setting.seated.find((other) => other !== faction) ?? "");
    const taken = foreignWorlds(state, setting).filter(({ place }) =>
      state.occupied.includes(place),
    );
    const rows = [
      standing(faction, home, { normal: state.home, elite: 0 }),
      ...piles.map((pile) => standing(faction, spotOf(pile), within(pile.count, sum(homes)))),
      ...held.map((place) => standing(faction, place, ONE)),
      ...held.map((place) => (state.contested.includes(place) ? standing(enemy, place, ONE) : "")),
      ...taken.map(({ place }) => standing(faction, place, ONE)),
      occupier && standing(occupier, home, ONE),
    ];
    const occupiers = [
      ...taken.map(({ place }) => `${place}:${faction}`),
      ...(occupier ? [`${home}:${occupier}`] : []),
    ];
    return {
      factions: [faction, enemy, occupier, ...taken.map((row) => row.faction)],
      position: `2 battle rest=tanks${named({ occupiers: `${occupiers}` })}${rows.join("")}`,
    };
  },
  async pose(log, { faction, piles, held }, setting) {
    const all = sum(setting.homes(faction));
    const harvest = (source: string, place: string) => (amount: number) =>
      `harvest ${faction} ${source} ${amount} place=${place}`;
    for (const pile of piles) log.add(`pile ${spotOf(pile)} ${pile.spice}`);
    log.add("phase 2 collection");
    await writeHarvests(log, [
      ...piles
        .filter(({ count }) => size(within(count, all)) > 0)
        .map((pile) => harvest("desert", spotOf(pile))),
      ...held.map((place) => harvest("stronghold", place)),
    ]);
    log.add("phase 2 mentat");
    const [purse] = (await run("show purses", log.call({ faction }))).rows;
    const given = purse?.spent ? `, and gives up ${purse.spent} of it` : "";
    return {
      operation: "explain",
      options: { faction, turn: 2 },
      sentence: `${title(faction)} collects ${purse?.income} spice${given}.`,
      unsettled: `The rules do not settle what ${title(faction)} collects.`,
    };
  },
};
