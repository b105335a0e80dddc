import { title } from "../../library/vocabulary";
import { Choices } from "../../ui/controls";
import { CountFields, FactionField, More } from "../fields";
import { type Count, counted, NONE, named, size, standing, sum, within } from "../notation";
import type { FormProps, Question, Setting } from "../question";

interface State {
  faction: string;
  /** On each of its worlds, in order. */
  home: Count[];
  cards: readonly string[];
  wanted: Count;
}

/** `by` plays it on the faction that asks, as its ally if so marked. `of` is the one it is about. */
const CARDS = [
  { value: "recruits", label: "Recruits" },
  { value: "fremen_grant", label: "Fremen ally's grant", by: "fremen", allied: true },
  { value: "tleilaxu_discount", label: "Tleilaxu ally's discount", by: "tleilaxu", allied: true },
  { value: "tleilaxu_limit", label: "Tleilaxu raise the limit", by: "tleilaxu" },
  { value: "tleilaxu_karama", label: "Tleilaxu's Karama", by: "tleilaxu" },
  { value: "la_la_la", label: "La La La", by: "choam" },
  { value: "cancel_tleilaxu_limit", label: "Karama on their limit", of: "tleilaxu" },
  { value: "cancel_tleilaxu_price", label: "Karama on their price", of: "tleilaxu" },
  { value: "cancel_choam_revival", label: "Karama on their revival", of: "choam" },
];

const cardsFor = (faction: string) =>
  CARDS.filter(({ by, of = faction }) => by !== faction && of === faction);

const played = ({ faction, cards }: State) =>
  cardsFor(faction).filter(({ value }) => cards.includes(value));

/** The card tapped last stands, where two would each need an ally. */
function withOneAlly(cards: readonly string[]) {
  const allies = cards.filter((card) => CARDS.some((it) => it.value === card && it.allied));
  return cards.filter((card) => !allies.slice(0, -1).includes(card));
}

const atHome = ({ faction, home }: State, setting: Setting) =>
  setting.homes(faction).map((all, index) => ({ all, count: within(home[index] ?? NONE, all) }));

function inTanks(state: State, setting: Setting): Count {
  const all = sum(setting.homes(state.faction));
  const home = sum(atHome(state, setting).map(({ count }) => count));
  return { normal: all.normal - home.normal, elite: all.elite - home.elite };
}

function Form({ state, setting, set }: FormProps<State>) {
  return (
    <>
      <FactionField value={state.faction} onChange={(faction) => set({ faction })} />
      {atHome(state, setting).map(({ all, count }, index) => (
        <CountFields
          key={index}
          label="at home"
          hint={title(all.place)}
          most={all}
          value={count}
          onChange={(count) => set({ home: state.home.with(index, count) })}
        />
      ))}
      <Choices
        label="Played this turn"
        options={cardsFor(state.faction)}
        value={state.cards}
        onChange={(cards) => set({ cards: withOneAlly(cards) })}
      />
      <More label="Price a revival" isUsed={size(state.wanted) > 0}>
        <CountFields
          label="to revive"
          most={inTanks(state, setting)}
          value={state.wanted}
          onChange={(wanted) => set({ wanted })}
        />
      </More>
    </>
  );
}

export const revive: Question<State> = {
  name: "revive",
  title: "How many may I revive?",
  about: "The limit, how many are free, and the price of the rest.",
  icon: "M12 16V4M7.5 8.5L12 4l4.5 4.5M4 13v3a4 4 0 0 0 4 4h8a4 4 0 0 0 4-4v-3",
  initial: {
    faction: "fremen",
    home: [
      { normal: 2, elite: 0 },
      { normal: 0, elite: 2 },
    ],
    cards: [],
    wanted: NONE,
  },
  Form,
  open: (state, setting) => ({
    factions: [state.faction, ...played(state).map(({ by }) => by)],
    position: `2 revival rest=tanks${atHome(state, setting)
      .map(({ all, count }) => standing(state.faction, all.place, count))
      .join("")}`,
  }),
  pose(log, state, setting) {
    const { faction } = state;
    // Recruits comes last, so that no question arises of what it doubled.
    for (const { value, by, allied } of played(state).reverse()) {
      if (allied) log.add(`alliance ${by},${faction}`);
      log.add(`effect ${value}${named({ target: by && faction })}`);
    }
    const wanted = within(state.wanted, inTanks(state, setting));
    if (size(wanted) === 0) return { operation: "quote", options: { faction } };
    const seq = log.add(`revival ${faction} ${counted(wanted)}`);
    return { operation: "quote", options: { faction, at: seq - 1, ...wanted } };
  },
};
