// A game in a few words.
import type { NewGame } from "../app/games";
import type { Result } from "../library/calls";
import type { GameRow } from "../library/rows";
import { title } from "../library/vocabulary";
import { plural } from "../ui/verdicts";

export const nameOf = (row?: GameRow) => (row ? row.title || row.game : "An unreadable game");

export const describe = (row: GameRow) =>
  `${title(row.mode)} · ${row.ended ? `ended in turn ${row.turn}` : row.turn ? `turn ${row.turn}` : "not begun"} · ${plural(row.events, "event")}`;

/** The rules that it is judged by, if they are not its own. */
export const rulesOf = ({ rules, set }: NewGame) =>
  set ? [`${rules} with ${plural(set.length, "change")}`] : rules ? [rules] : [];

export const momentOf = ({ turn, phase }: { turn: number; phase: string | null }) =>
  phase ? `Turn ${turn} · ${title(phase)}` : "Setup";

/** The counts of an audit; without them, it failed. */
export function Standing({ counts }: { counts?: Result<unknown>["counts"] }) {
  if (!counts) return <span class="badge doubt">Not judged</span>;
  if (counts.faults) return <span class="badge bad">{plural(counts.faults, "fault")}</span>;
  if (counts.unresolved) return <span class="badge doubt">{counts.unresolved} unresolved</span>;
  return <span class="badge good">No fault found</span>;
}
