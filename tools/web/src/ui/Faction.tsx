import { title } from "../library/vocabulary";

/** base.css has a colour for each faction. Colour never stands alone: a name goes with it. */
export const colourOf = (faction: string) => `var(--${faction.replaceAll("_", "-")}, var(--quiet))`;

export const Dot = ({ faction }: { faction: string }) => (
  <span class="dot" style={{ background: colourOf(faction) }} />
);

export const Faction = ({ name }: { name: string }) => (
  <span class="faction">
    <Dot faction={name} />
    {title(name)}
  </span>
);
