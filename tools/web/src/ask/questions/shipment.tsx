import { vocabulary } from "../../library/vocabulary";
import { Choice, Select, Toggle } from "../../ui/controls";
import { CountFields, FactionField, More, placeOptions } from "../fields";
import { type Count, counted, named, size, standing, sum, within } from "../notation";
import type { FormProps, Question, Setting } from "../question";

interface State {
  faction: string;
  to: string;
  count: Count;
  /** "" is home. */
  from: string;
  guildAlly: boolean;
  karama: boolean;
  rateCancelled: boolean;
  offer: string;
  special: string;
}

const OFFERS = [
  { value: "", label: "None" },
  { value: "half", label: "Half price" },
  { value: "full", label: "Full price" },
];

const SPECIALS = [
  { value: "", label: "None" },
  { value: "no_field", label: "No-Field" },
  { value: "smuggler", label: "Smuggler" },
  { value: "ambassador", label: "Ambassador" },
];

/** What goes, and from where. From home, each kind of counter leaves the world that has it. */
function cargoOf({ faction, count, from }: State, setting: Setting) {
  const homes = setting.homes(faction);
  const parts = from ? [{ ...sum(homes), place: from }] : homes;
  return parts
    .map((part) => ({ place: part.place, ...within(count, part) }))
    .filter((part) => size(part) > 0);
}

const isGuild = ({ faction }: State) => faction === "guild";
const isAllied = (state: State) => state.guildAlly && !isGuild(state);
const isCancelled = (state: State) => state.rateCancelled && (isGuild(state) || state.guildAlly);

function Form({ state, setting, set }: FormProps<State>) {
  return (
    <>
      <FactionField value={state.faction} onChange={(faction) => set({ faction })} />
      <Select
        label="To"
        options={placeOptions(setting)}
        value={state.to}
        onChange={(to) => set({ to })}
      />
      <CountFields
        label="shipped"
        most={sum(setting.homes(state.faction))}
        value={state.count}
        onChange={(count) => set({ count })}
      />
      {!isGuild(state) && (
        <Toggle
          label="Allied with Guild"
          value={state.guildAlly}
          onChange={(guildAlly) => set({ guildAlly })}
        />
      )}
      <Toggle label="Ships by Karama" value={state.karama} onChange={(karama) => set({ karama })} />
      {(isGuild(state) || state.guildAlly) && (
        <Toggle
          label="Karama on Guild's rate"
          value={state.rateCancelled}
          onChange={(rateCancelled) => set({ rateCancelled })}
        />
      )}
      <More label="Other routes and cards" isUsed={!!(state.from || state.offer || state.special)}>
        <Select
          label="From"
          options={[{ value: "", label: "Home" }, ...placeOptions(setting)]}
          value={state.from}
          onChange={(from) => set({ from })}
        />
        <Choice
          label="Junction's offer"
          options={OFFERS}
          value={state.offer}
          onChange={(offer) => set({ offer })}
        />
        <Choice
          label="Special shipment"
          options={SPECIALS}
          value={state.special}
          onChange={(special) => set({ special })}
        />
      </More>
    </>
  );
}

export const shipment: Question<State> = {
  name: "shipment",
  title: "What does this shipment cost?",
  about: "The fare to a territory or a world, and who is paid it.",
  icon: "M12 3c3 2.5 4 6 4 9.5V17H8v-4.5C8 9 9 5.5 12 3zM8 13l-3 3v3l3-2M16 13l3 3v3l-3-2M12 20v1.5M12 9.5v.01",
  initial: {
    faction: "atreides",
    to: "sietch_tabr",
    count: { normal: 5, elite: 0 },
    from: "",
    guildAlly: false,
    karama: false,
    rateCancelled: false,
    offer: "",
    special: "",
  },
  Form,
  open(state, setting) {
    const { faction, from, to, offer, special } = state;
    const away = from ? cargoOf(state, setting) : [];
    return {
      factions: [
        faction,
        vocabulary.natives.get(from),
        vocabulary.natives.get(to),
        isAllied(state) || offer ? "guild" : undefined,
        { no_field: "richese", ambassador: "ecaz" }[special],
      ],
      position: `2 shipment${away.map((part) => standing(faction, from, part)).join("")}`,
    };
  },
  pose(log, state, setting) {
    const { faction, to, karama, offer, special } = state;
    if (isAllied(state)) log.add(`alliance guild,${faction}`);
    if (isCancelled(state)) log.add(`effect cancel_guild${isGuild(state) ? "" : "_ally"}_rate`);
    const rows = cargoOf(state, setting).map((part) => ` / ${part.place} ${to} ${counted(part)}`);
    const terms = named({ karama, special, rate: offer, via: offer && "junction" });
    const seq = log.add(`shipment ${faction}${terms}${rows.join("")}`);
    return { operation: "explain", options: { seq }, about: /^shipment\./ };
  },
};
