// Fields that several questions have.
import type { ComponentChildren } from "preact";
import { title, vocabulary } from "../library/vocabulary";
import { type Option, Select, Stepper } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { type Count, within } from "./notation";
import type { Setting } from "./question";

export function FactionField(props: {
  label?: string;
  value: string;
  onChange(faction: string): void;
  but?: readonly string[];
  /** The label of the empty choice, if there is to be one. */
  none?: string;
}) {
  const { label = "Faction", but = [], none, ...rest } = props;
  const factions = vocabulary.names.faction.filter((faction) => !but.includes(faction));
  const options = none ? [{ value: "", label: none }, ...factions] : factions;
  return <Select {...rest} label={label} options={options} />;
}

/** The faction, or if that is taken, the first that is not. */
export const otherThan = (taken: readonly string[], faction: string) =>
  taken.includes(faction)
    ? (vocabulary.names.faction.find((other) => !taken.includes(other)) ?? faction)
    : faction;

/** A stepper for each kind of counter that there is. */
export function CountFields(props: {
  label: string;
  hint?: string;
  value: Count;
  most: Count;
  onChange(count: Count): void;
}) {
  const { label, hint, most, onChange } = props;
  const value = within(props.value, most);
  return (
    <>
      {most.normal > 0 && (
        <Stepper
          label={`${most.elite > 0 ? "Normal" : "Counters"} ${label}`}
          hint={hint}
          most={most.normal}
          value={value.normal}
          onChange={(normal) => onChange({ ...value, normal })}
        />
      )}
      {most.elite > 0 && (
        <Stepper
          label={`Elites ${label}`}
          hint={hint}
          most={most.elite}
          value={value.elite}
          onChange={(elite) => onChange({ ...value, elite })}
        />
      )}
    </>
  );
}

export const territoriesOf = (terrain: string) =>
  vocabulary.territories.filter((territory) => territory.terrain === terrain);

const TERRAINS = ["stronghold", "sand", "rock", "sink", "discovery"];

export const territoryOptions = (): Option[] =>
  TERRAINS.flatMap((terrain) =>
    territoriesOf(terrain).map(({ name }) => ({
      value: name,
      label: title(name),
      group: title(terrain),
    })),
  );

export const placeOptions = ({ worlds }: Setting): Option[] => [
  ...territoryOptions(),
  ...worlds.map(({ place }) => ({ value: place, label: title(place), group: "Homeworlds" })),
];

/** Fields that few need. It opens by itself if one of them is in use. */
export function More(props: { label: string; isUsed: boolean; children: ComponentChildren }) {
  return (
    <details
      class="more"
      ref={(details) => {
        if (details && props.isUsed) details.open = true;
      }}
    >
      <summary>{props.label}</summary>
      <div class="stack">{props.children}</div>
    </details>
  );
}

/** One of a list that the user adds to. */
export function Entry(props: { label: string; onRemove(): void; children: ComponentChildren }) {
  return (
    <fieldset class="entry" aria-label={props.label}>
      <div class="row spread">
        <b>{props.label}</b>
        <button
          type="button"
          class="button plain square"
          aria-label={`Remove: ${props.label}`}
          onClick={props.onRemove}
        >
          <Icon name="close" />
        </button>
      </div>
      {props.children}
    </fieldset>
  );
}
