import { useAnswer } from "../../app/work";
import type { Call } from "../../library/calls";
import { run } from "../../library/client";
import { title, vocabulary } from "../../library/vocabulary";
import { eventType } from "../../log/schema";
import { Choices, Select, Stepper, Toggle } from "../../ui/controls";
import { CountFields, FactionField, More, otherThan, placeOptions } from "../fields";
import { type Count, named, standing, sum, within } from "../notation";
import type { FormProps, Question, Setting } from "../question";

interface Side {
  faction: string;
  count: Count;
  dial: number;
  support: number;
  leader: number;
  weapon: string;
  defense: string;
  traitor: boolean;
  haderach: boolean;
  bonus: number;
  effects: readonly string[];
}

interface State {
  place: string;
  sides: [aggressor: Side, defender: Side];
}

const EFFECTS = [
  { value: "wins_ties", label: "Wins ties" },
  { value: "cunning", label: "Nexus card's Cunning" },
  { value: "cancel_elite_strength", label: "Karama on its elites" },
  { value: "cancel_free_support", label: "Karama on its free support" },
];

const cardsOf = (part: string) => [
  { value: "", label: "None" },
  ...(eventType("plan").fields.find(({ name }) => name === part)?.names ?? []),
];

/** The sides, with what the rest of the form rules out set aside. */
function sidesOf({ sides: [aggressor, defender] }: State, setting: Setting): Side[] {
  return [
    aggressor,
    { ...defender, faction: otherThan([aggressor.faction], defender.faction) },
  ].map((side) => ({
    ...side,
    count: within(side.count, sum(setting.homes(side.faction))),
    support: setting.mode === "basic" ? 0 : side.support,
  }));
}

function SideFields(props: FormProps<Side> & { heading: string; but: string[] }) {
  const { state: side, setting, set } = props;
  const all = sum(setting.homes(side.faction));
  return (
    <fieldset class="side" aria-label={props.heading}>
      <h2>{props.heading}</h2>
      <FactionField but={props.but} value={side.faction} onChange={(faction) => set({ faction })} />
      <Stepper
        label="Dial"
        step={0.5}
        most={40}
        value={side.dial}
        onChange={(dial) => set({ dial })}
      />
      {setting.mode !== "basic" && (
        <Stepper
          label="Spice paid"
          most={40}
          value={side.support}
          onChange={(support) => set({ support })}
        />
      )}
      <Stepper
        label="Leader's strength"
        value={side.leader}
        onChange={(leader) => set({ leader })}
      />
      <Select
        label="Weapon"
        options={cardsOf("weapon")}
        value={side.weapon}
        onChange={(weapon) => set({ weapon })}
      />
      <Select
        label="Defense"
        options={cardsOf("defense")}
        value={side.defense}
        onChange={(defense) => set({ defense })}
      />
      <Toggle
        label="Called a Traitor"
        value={side.traitor}
        onChange={(traitor) => set({ traitor })}
      />
      <CountFields
        label="there"
        most={all}
        value={side.count}
        onChange={(count) => set({ count })}
      />
      <More label="More" isUsed={side.haderach || side.bonus !== 0 || side.effects.length > 0}>
        <Toggle
          label="Kwisatz Haderach"
          value={side.haderach}
          onChange={(haderach) => set({ haderach })}
        />
        <Stepper
          label="Other bonus"
          hint="Not a homeworld's"
          least={-20}
          value={side.bonus}
          onChange={(bonus) => set({ bonus })}
        />
        <Choices
          label="In force"
          options={EFFECTS}
          value={side.effects}
          onChange={(effects) => set({ effects })}
        />
      </More>
    </fieldset>
  );
}

function Form({ state, setting, set }: FormProps<State>) {
  const sides = sidesOf(state, setting);
  return (
    <>
      <Select
        label="Where"
        options={placeOptions(setting)}
        value={state.place}
        onChange={(place) => set({ place })}
      />
      <div class="sides">
        {sides.map((side, index) => (
          <SideFields
            key={index}
            heading={index === 0 ? "Aggressor" : "Defender"}
            but={sides.slice(0, index).map(({ faction }) => faction)}
            state={side}
            setting={setting}
            set={(change) =>
              set({ sides: sides.with(index, { ...side, ...change }) as State["sides"] })
            }
          />
        ))}
      </div>
    </>
  );
}

function Spoils({ call }: { call: Call }) {
  const rows = useAnswer(() => run("show postings", call), [call.targets])?.rows;
  if (!rows?.length) return null;
  const party = (name: string | null) => (name === "bank" ? "the bank" : title(name ?? "someone"));
  return (
    <table>
      <caption class="eyebrow">The spice</caption>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            <th scope="row">
              {title(row.reason)}{" "}
              <span class="quiet small">
                {party(row.from)} to {party(row.to)}
              </span>
            </th>
            <td class="number">{row.due ?? "?"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const PLAIN = { traitor: false, haderach: false, bonus: 0, effects: [] };

export const battle: Question<State> = {
  name: "battle",
  title: "Who won this battle?",
  about: "Dials, leaders, weapons and traitors, and the spice that follows.",
  icon: "M4 4l11.5 11.5M13 18l5-5M16.5 16.5L20 20M20 4L8.5 15.5M6 13l5 5M7.5 16.5L4 20",
  initial: {
    place: "arrakeen",
    sides: [
      {
        ...PLAIN,
        faction: "harkonnen",
        count: { normal: 7, elite: 0 },
        dial: 5,
        support: 4,
        leader: 6,
        weapon: "poison",
        defense: "snooper",
      },
      {
        ...PLAIN,
        faction: "atreides",
        count: { normal: 6, elite: 0 },
        dial: 3,
        support: 3,
        leader: 5,
        weapon: "projectile",
        defense: "snooper",
      },
    ],
  },
  Form,
  Detail: Spoils,
  open(state, setting) {
    const sides = sidesOf(state, setting);
    const rows = sides.map(({ faction, count }) => standing(faction, state.place, count));
    return {
      factions: [...sides.map(({ faction }) => faction), vocabulary.natives.get(state.place)],
      position: `2 battle${rows.join("")}`,
    };
  },
  async pose(log, state, setting) {
    const sides = sidesOf(state, setting);
    const opening = log.add(
      `battle ${state.place}${sides.map(({ faction }) => ` / ${faction}`).join("")}`,
    );
    for (const { faction, effects } of sides)
      for (const effect of effects) log.add(`effect ${effect} target=${faction}`);
    for (const { faction, dial, support, leader, weapon, defense, haderach, bonus } of sides) {
      const plan = {
        support: support || "",
        leader,
        weapon,
        defense,
        haderach,
        bonus: bonus || "",
      };
      log.add(`plan ${faction} ${dial}${named(plan)}`);
    }
    for (const [index, { faction, traitor }] of sides.entries())
      if (traitor) log.add(`power traitor ${faction} target=${sides[1 - index]?.faction}`);
    const winner = (await run("show battles", log.call())).rows[0]?.winner;
    // Where the library names no winner, it says why at the battle's opening.
    const seq = winner ? log.add(`winner ${winner}`) : opening;
    return { operation: "explain", options: { seq }, about: /^battle\.winner/ };
  },
};
