// A faction's postings, with its purse after each if it has an account.
import { useAnswer } from "../app/work";
import type { Call } from "../library/calls";
import { run } from "../library/client";
import type { StatementRow } from "../library/rows";
import { title } from "../library/vocabulary";

export function Statement({
  state: { faction },
  call,
}: {
  state: { faction: string };
  call: Call;
}) {
  const log = call.targets?.[0]?.data;
  const rows = useAnswer(() => run("statement", { ...call, options: { faction } }), [log])?.rows;
  const change = ({ paid, from, reason }: StatementRow) =>
    reason === "opening" ? "" : paid === null ? "?" : `${from === faction ? "−" : "+"}${paid}`;
  const party = ({ from, to }: StatementRow) => {
    const [way, other] = from === faction ? ["to", to] : ["from", from];
    return other && other !== "bank" && `${way} ${title(other)}`;
  };
  if (!rows?.length) return null;
  const isCounted = rows[0]?.reason === "opening";
  return (
    <table>
      <caption class="eyebrow">The account</caption>
      <thead>
        <tr>
          <th scope="col">For</th>
          <th scope="col" class="number">
            Spice
          </th>
          {isCounted && (
            <th scope="col" class="number">
              Purse
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index} class={row.reason === "unexplained" ? "amiss" : ""}>
            <th scope="row">
              {title(row.reason)} <span class="quiet small">{party(row)}</span>{" "}
              {row.held && <span class="badge">Held</span>}
            </th>
            <td class="number">{change(row)}</td>
            {isCounted && <td class="number">{row.balance ?? `${row.least}–${row.most}`}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
