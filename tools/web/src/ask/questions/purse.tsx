import { vocabulary } from "../../library/vocabulary";
import { Select, Stepper, Toggle } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { Entry, FactionField, otherThan, territoryOptions } from "../fields";
import { type Count, standing } from "../notation";
import type { FormProps, Question, Setting } from "../question";
import { Statement } from "../Statement";

interface Deed {
  kind: string;
  amount: number;
  place?: string;
}

interface State {
  faction: string;
  before: number;
  entries: Deed[];
  now: number;
  home: number;
  afterMentat: boolean;
}

interface Party {
  faction: string;
  other: string;
  seller: string;
  home: string;
  before: number;
}

interface Kind {
  label: string;
  /** Without one, it happens just after the entry before it. */
  phase?: string;
  /** What its stepper counts, if it has one. */
  unit?: string;
  /** The only faction that it can happen to. */
  of?: string;
  line(party: Party, entry: Deed): string;
}

const OPENING = "storm";

const KINDS: Record<string, Kind> = {
  charity: {
    label: "Took charity",
    phase: "charity",
    line: ({ faction, before }) => `charity ${faction} ${before}`,
  },
  choam_income: {
    label: "Took its income",
    phase: "charity",
    of: "choam",
    line: () => "choam_income",
  },
  card: {
    label: "Bought a card",
    phase: "bidding",
    unit: "Price",
    line: ({ faction, seller }, { amount }) => `purchase ${faction} ${seller} ${amount}`,
  },
  sale: {
    label: "Sold a card",
    phase: "bidding",
    unit: "Price",
    of: "emperor",
    line: ({ other }, { amount }) => `purchase ${other} emperor ${amount}`,
  },
  revival: {
    label: "Revived",
    phase: "revival",
    unit: "Counters",
    line: ({ faction }, { amount }) => `revival ${faction} ${amount}`,
  },
  shipment: {
    label: "Shipped",
    phase: "shipment",
    unit: "Counters",
    line: ({ faction, home }, { amount, place }) =>
      `shipment ${faction} / ${home} ${place} ${amount}`,
  },
  support: {
    label: "Paid in a battle",
    phase: "battle",
    unit: "Spice",
    line: ({ faction }, { amount }) => `plan ${faction} ${amount} support=${amount}`,
  },
  harvest: {
    label: "Collected",
    phase: "collection",
    unit: "Spice",
    line: ({ faction }, { amount }) => `harvest ${faction} other ${amount}`,
  },
  bribe: {
    label: "Took a bribe",
    unit: "Spice",
    line: ({ faction, other }, { amount }) => `payment ${other} ${faction} ${amount} reason=bribe`,
  },
  paid: {
    label: "Paid otherwise",
    unit: "Spice",
    line: ({ faction }, { amount }) => `payment ${faction} bank ${amount}`,
  },
  received: {
    label: "Got otherwise",
    unit: "Spice",
    line: ({ faction }, { amount }) => `payment bank ${faction} ${amount}`,
  },
};

const happensTo = (faction: string, kind: string) =>
  kind in KINDS && (KINDS[kind]?.of ?? faction) === faction;

const someoneElse = ({ faction }: State, { seated }: Setting) =>
  seated.find((other) => other !== faction) ?? otherThan([faction], faction);

/** Those that it revived were in the Tanks. */
const mostAtHome = ({ entries }: State, home?: Count) =>
  entries
    .filter(({ kind }) => kind === "revival")
    .reduce((left, { amount }) => Math.max(0, left - amount), home?.normal ?? 0);

function EntryFields(props: { entry: Deed; onChange(entry?: Deed): void }) {
  const { entry, onChange } = props;
  const { label, unit } = KINDS[entry.kind] as Kind;
  return (
    <Entry label={label} onRemove={() => onChange()}>
      {unit && (
        <Stepper
          label={unit}
          least={1}
          value={entry.amount}
          onChange={(amount) => onChange({ ...entry, amount })}
        />
      )}
      {entry.place && (
        <Select
          label="To"
          options={territoryOptions()}
          value={entry.place}
          onChange={(place) => onChange({ ...entry, place })}
        />
      )}
    </Entry>
  );
}

function Form({ state, setting, set }: FormProps<State>) {
  const { faction, entries } = state;
  const most = mostAtHome(state, setting.homes(faction)[0]);
  const add = (kind: string) =>
    set({
      entries: [
        ...entries,
        { kind, amount: 2, place: kind === "shipment" ? "arrakeen" : undefined },
      ],
    });
  return (
    <>
      <FactionField value={faction} onChange={(faction) => set({ faction })} />
      <Stepper
        label="Spice as the turn began"
        most={999}
        value={state.before}
        onChange={(before) => set({ before })}
      />
      <Stepper label="Spice now" most={999} value={state.now} onChange={(now) => set({ now })} />
      <Stepper
        label="Counters at home"
        hint="As the turn began"
        most={most}
        value={Math.min(state.home, most)}
        onChange={(home) => set({ home })}
      />
      <h2>In between</h2>
      <div>
        {entries.map(
          (entry, index) =>
            happensTo(faction, entry.kind) && (
              <EntryFields
                key={index}
                entry={entry}
                onChange={(changed) =>
                  set({ entries: entries.toSpliced(index, 1, ...(changed ? [changed] : [])) })
                }
              />
            ),
        )}
      </div>
      <fieldset class="field chips" aria-label="Add">
        {Object.entries(KINDS).map(
          ([kind, { label }]) =>
            happensTo(faction, kind) && (
              <button type="button" class="chip" key={kind} onClick={() => add(kind)}>
                <Icon name="plus" /> {label}
              </button>
            ),
        )}
      </fieldset>
      {entries.some(({ kind }) => kind === "bribe") && (
        <Toggle
          label="Counted in the Mentat Pause"
          value={state.afterMentat}
          onChange={(afterMentat) => set({ afterMentat })}
        />
      )}
    </>
  );
}

export const purse: Question<State> = {
  name: "purse",
  title: "Where did my spice go?",
  about: "Add up a turn, and find the payment that explains the gap.",
  icon: "M9 7L7.5 3.5h9L15 7zM9 7c-3 2.5-4.5 5.5-4.5 8.5 0 3.5 2.5 5 7.5 5s7.5-1.5 7.5-5c0-3-1.5-6-4.5-8.5M12 11.5l2.2 2.5-2.2 2.5L9.8 14z",
  initial: {
    faction: "harkonnen",
    before: 12,
    entries: [
      { kind: "card", amount: 3 },
      { kind: "revival", amount: 3 },
    ],
    now: 9,
    home: 12,
    afterMentat: false,
  },
  isSecret: true,
  Form,
  Detail: Statement,
  open(state, setting) {
    const { faction } = state;
    const rows = setting.homes(faction).map((row) =>
      standing(faction, row.place, {
        ...row,
        normal: Math.min(mostAtHome(state, row), state.home),
      }),
    );
    return {
      factions: [faction, someoneElse(state, setting)],
      position: `2 ${OPENING} rest=tanks${rows.join("")}`,
    };
  },
  pose(log, state, setting) {
    const { faction, before } = state;
    const home = setting.homes(faction)[0]?.place ?? "";
    const seller = [faction, ...setting.seated].includes("emperor") ? "emperor" : "bank";
    const party = { faction, before, home, seller, other: someoneElse(state, setting) };
    log.add(`purse ${faction} ${before}`);
    let last = OPENING;
    const timed = state.entries
      .filter(({ kind }) => happensTo(faction, kind))
      .map((entry) => {
        const kind = KINDS[entry.kind] as Kind;
        last = kind.phase ?? last;
        return { phase: last, line: kind.line(party, entry) };
      });
    for (const phase of vocabulary.names.phase) {
      const now = timed.filter((entry) => entry.phase === phase);
      if (now.length > 0 && phase !== OPENING) log.add(`phase 2 ${phase}`);
      for (const { line } of now) log.add(line);
    }
    if (state.afterMentat) log.add("phase 2 mentat");
    return { operation: "explain", options: { seq: log.add(`purse ${faction} ${state.now}`) } };
  },
};
