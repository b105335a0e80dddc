// The geometry of Arrakis as a dial: the library says which sectors a territory lies in, and this
// file only how far from the pole to draw it.
import type { Territory } from "../library/calls";

const FROM_THE_POLE =
  `false_wall_east harg_pass wind_pass_north wind_pass cielago_north imperial_basin
  arsunt minor_erg shield_wall hagga_basin false_wall_west false_wall_south cielago_west
  cielago_depression hole_in_the_rock pasty_mesa rim_wall_west carthag arrakeen tsimpo plastic_basin
  great_flat greater_flat habbanya_erg cielago_east tueks_sietch gara_kulon basin sietch_tabr
  habbanya_sietch rock_outcroppings funeral_plain bight_of_the_cliff red_chasm south_mesa
  sihaya_ridge old_gap broken_land habbanya_ridge_flat meridian cielago_south`.split(/\s+/);

export const POLE = 22;
export const RIM = 164;

interface Cell {
  sector: number;
  inner: number;
  outer: number;
}

export interface Shape extends Territory {
  /** Anticlockwise. */
  cells: Cell[];
}

export class Dial {
  readonly sectors: number;
  readonly shapes: Shape[];

  constructor(territories: readonly Territory[]) {
    this.sectors = Math.max(...territories.flatMap(({ sectors }) => sectors));
    const drawn = territories
      .filter(({ sectors }) => sectors.length > 0)
      .sort((a, b) => FROM_THE_POLE.indexOf(a.name) - FROM_THE_POLE.indexOf(b.name));
    const depths = Dial.depths(drawn);
    const radius = (territory?: Territory) =>
      territory ? POLE + (RIM - POLE) * (depths.get(territory) ?? 0) : RIM;
    this.shapes = drawn.map((territory) => ({
      ...territory,
      cells: this.inOrder(territory.sectors).map((sector) => {
        const column = drawn.filter(({ sectors }) => sectors.includes(sector));
        const index = column.indexOf(territory);
        return {
          sector,
          inner: index === 0 ? POLE : radius(territory),
          outer: radius(column[index + 1]),
        };
      }),
    }));
  }

  /** Where each begins, from 0 to 1: by the most that lies inside it, against the most outside. */
  private static depths(ordered: readonly Territory[]): Map<Territory, number> {
    const thickness = ({ terrain }: Territory) => (terrain === "stronghold" ? 1.6 : 1);
    const stacked = (list: readonly Territory[]) => {
      const before = new Map<Territory, number>();
      for (const territory of list) {
        const under = [...before].filter(([other]) =>
          other.sectors.some((sector) => territory.sectors.includes(sector)),
        );
        before.set(
          territory,
          Math.max(0, ...under.map(([other, depth]) => depth + thickness(other))),
        );
      }
      return before;
    };
    const [inside, outside] = [stacked(ordered), stacked(ordered.toReversed())];
    return new Map(
      ordered.map((territory) => {
        const depth = inside.get(territory) ?? 0;
        return [territory, depth / (depth + thickness(territory) + (outside.get(territory) ?? 0))];
      }),
    );
  }

  /** A run that passes the last sector goes on at the first. */
  private inOrder(sectors: readonly number[]): number[] {
    const start = sectors.findIndex(
      (sector) => !sectors.includes(sector === 1 ? this.sectors : sector - 1),
    );
    return [...sectors.slice(start), ...sectors.slice(0, start)];
  }

  /** The middle of sector 1 is at the bottom. */
  point(sector: number, radius: number): [number, number] {
    const angle = (2 * Math.PI * (sector - 1)) / this.sectors;
    return [radius * Math.sin(angle), radius * Math.cos(angle)];
  }

  outline(cells: readonly Cell[]): string {
    const at = (sector: number, radius: number) =>
      this.point(sector, radius)
        .map((n) => n.toFixed(1))
        .join(" ");
    const arc = (sector: number, radius: number, way: number) =>
      `L${at(sector - way / 2, radius)}A${radius} ${radius} 0 0 ${way > 0 ? 0 : 1} ${at(sector + way / 2, radius)}`;
    const out = cells.map(({ sector, outer }) => arc(sector, outer, 1));
    const back = cells.toReversed().map(({ sector, inner }) => arc(sector, inner, -1));
    return `M${[...out, ...back].join("").slice(1)}Z`;
  }

  /** Undefined for a place with no fixed site. With no sector, the territory's middle. */
  centre({ name, terrain }: Territory, sector: number | null): [number, number] | undefined {
    if (terrain === "sink") return [0, 0];
    const cells = this.shapes.find((shape) => shape.name === name)?.cells ?? [];
    const cell = cells.find((other) => other.sector === sector) ?? cells[cells.length >> 1];
    return cell && this.point(cell.sector, (cell.inner + cell.outer) / 2);
  }
}
