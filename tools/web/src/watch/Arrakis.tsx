// Who and what stands where on Arrakis: a diagram, and the same in words.
import { useMemo, useState } from "preact/hooks";
import type { MapRow } from "../library/rows";
import { title, vocabulary } from "../library/vocabulary";
import { colourOf } from "../ui/Faction";
import { Dial, POLE, RIM } from "./diagram";
import { Force } from "./Factions";

const TOKEN = 9.5;

interface Props {
  rows: readonly MapRow[];
  storm?: number;
}

const factsOf = (name: string | null) =>
  vocabulary.territories.find((other) => other.name === name);

/** At their cells' centres, pushed apart until none hides another. */
function placeTokens(dial: Dial, rows: Props["rows"]) {
  const tokens = rows.flatMap((row, index) => {
    const facts = factsOf(row.territory);
    const at = facts && dial.centre(facts, row.sector);
    return at ? [{ row, x: at[0] + index / 100, y: at[1] }] : [];
  });
  for (let round = 0; round < 12; round++) {
    for (const [index, a] of tokens.entries()) {
      for (const b of tokens.slice(index + 1)) {
        const apart = Math.hypot(b.x - a.x, b.y - a.y);
        const push = Math.max(0, 2 * TOKEN - apart) / apart / 2 || 0;
        const [x, y] = [(b.x - a.x) * push, (b.y - a.y) * push];
        Object.assign(a, { x: a.x - x, y: a.y - y });
        Object.assign(b, { x: b.x + x, y: b.y + y });
      }
    }
  }
  return tokens;
}

function Diagram({
  rows,
  storm,
  picked,
  onPick,
}: Props & { picked?: string; onPick(name?: string): void }) {
  const dial = useMemo(() => new Dial(vocabulary.territories), []);
  const sink = vocabulary.territories.find(({ terrain }) => terrain === "sink")?.name;
  const outlined = dial.shapes.find(({ name }) => name === picked);
  const land = useMemo(
    () =>
      dial.shapes.map(({ name, terrain, cells }) => (
        <path
          key={name}
          class={`land ${terrain}`}
          d={dial.outline(cells)}
          onPointerEnter={() => onPick(name)}
        />
      )),
    [dial, onPick],
  );
  return (
    <svg
      class="dial"
      viewBox="-182 -182 364 364"
      role="img"
      aria-label="A diagram of Arrakis, which the list after it spells out"
      onPointerLeave={(event) => event.pointerType === "mouse" && onPick()}
    >
      {land}
      <circle class="land sink" r={POLE} onPointerEnter={() => onPick(sink)} />
      {storm && (
        <path class="storm" d={dial.outline([{ sector: storm, inner: POLE, outer: RIM + 17 }])} />
      )}
      {outlined && <path class="picked" d={dial.outline(outlined.cells)} />}
      {Array.from({ length: dial.sectors }, (_, index) => {
        const [x, y] = dial.point(index + 1, RIM + 9);
        return (
          <text key={index} class="sector" x={x} y={y}>
            {index + 1}
          </text>
        );
      })}
      {dial.shapes
        .filter(({ terrain }) => terrain === "stronghold")
        .map((shape) => {
          const [x = 0, y = 0] = dial.centre(shape, null) ?? [];
          return (
            <text
              key={shape.name}
              class="stronghold-name"
              x={Math.max(-116, Math.min(116, x))}
              y={y + (shape.name === "arrakeen" || y > 0 ? -16 : 16)}
            >
              {title(shape.name)}
            </text>
          );
        })}
      {placeTokens(dial, rows).map(({ row, x, y }) => (
        <g
          key={[row.territory, row.sector, row.faction].join()}
          class={row.faction ? (row.advisors ? "token advisors" : "token") : "token pile"}
          transform={`translate(${x} ${y})`}
          style={{ "--colour": colourOf(row.faction ?? "accent") }}
        >
          {row.faction ? (
            <circle r={TOKEN} />
          ) : (
            <rect x={-7.5} y={-7.5} width={15} height={15} rx={2} transform="rotate(45)" />
          )}
          <text>{row.faction ? (row.normal ?? 0) + (row.elite ?? 0) : row.spice}</text>
        </g>
      ))}
    </svg>
  );
}

export function Arrakis({ rows, storm, drawn }: Props & { drawn: boolean }) {
  const [picked, pick] = useState<string>();
  const isStronghold = (name: string | null) => Number(factsOf(name)?.terrain === "stronghold");
  const names = [...new Set(rows.map((row) => row.territory))].sort(
    (a, b) => isStronghold(b) - isStronghold(a),
  );
  return (
    <section class="card stack arrakis" aria-label="Arrakis">
      <div class="row spread">
        <h2>Arrakis</h2>
        <p class="quiet small">
          {picked ? title(picked) : storm ? `Storm in sector ${storm}` : ""}
        </p>
      </div>
      {drawn && <Diagram rows={rows} storm={storm} picked={picked} onPick={pick} />}
      {rows.length === 0 && <p class="quiet">The log puts nobody here.</p>}
      <ul class="territories">
        {names.map((name) => (
          <li key={name} class={name === picked ? "picked" : ""}>
            <span class={isStronghold(name) ? "held" : ""}>
              {name && factsOf(name) ? title(name) : "Territory not recorded"}
            </span>
            <span class="there">
              {rows
                .filter((row) => row.territory === name)
                .map((row, index) => (
                  <span key={index}>
                    {row.faction ? (
                      <Force
                        faction={row.faction}
                        normal={row.normal ?? 0}
                        elite={row.elite ?? 0}
                      />
                    ) : (
                      <span class="spice">{row.spice} spice</span>
                    )}
                    {row.advisors && <span class="quiet"> advisors</span>}
                    {row.sector && factsOf(name)?.sectors.length !== 1 ? (
                      <span class="quiet"> @{row.sector}</span>
                    ) : null}
                  </span>
                ))}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
