// Each faction's dead and its purse.
import type { BoardRow, Counters, PurseRow } from "../library/rows";
import { Faction } from "../ui/Faction";

function Count({ normal, elite }: Omit<Counters, "faction">) {
  return (
    <span class="count">
      {(normal > 0 || elite === 0) && normal}
      {elite > 0 && (
        <>
          {normal > 0 && "+"}
          {elite}
          <span role="img" aria-label=" elite">
            ★
          </span>
        </>
      )}
    </span>
  );
}

export const Force = ({ faction, ...counts }: Counters) => (
  <span class="force">
    <Faction name={faction} /> <Count {...counts} />
  </span>
);

const hasAccount = (purse?: PurseRow) => (purse?.spice ?? purse?.least ?? null) !== null;

export function Factions(props: {
  factions: readonly string[];
  board: readonly BoardRow[];
  purses: readonly PurseRow[];
}) {
  const isCounted = props.purses.some(hasAccount);
  return (
    <section class="card" aria-label="Tanks and purses">
      <table class="factions">
        <thead>
          <tr>
            <th scope="col">
              <h2>Factions</h2>
            </th>
            <th scope="col" class="number">
              Tanks
            </th>
            <th scope="col" class="number">
              {isCounted ? "Purse" : "Income"}
            </th>
          </tr>
        </thead>
        <tbody>
          {props.factions.map((faction) => {
            const dead = props.board.find(
              (row) => row.faction === faction && row.place === "tanks",
            );
            const purse = props.purses.find((row) => row.faction === faction);
            const balance = hasAccount(purse)
              ? (purse?.spice ?? `${purse?.least}–${purse?.most}`)
              : "not counted";
            return (
              <tr key={faction}>
                <th scope="row">
                  <Faction name={faction} />
                </th>
                <td class="number">
                  <Count normal={dead?.normal ?? 0} elite={dead?.elite ?? 0} />
                </td>
                <td class="number">
                  {purse?.held ? <span class="quiet small">{purse.held} held · </span> : null}
                  <span class="count">{isCounted ? balance : (purse?.income ?? "–")}</span>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
