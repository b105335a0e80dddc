// All that the library says of a whole game, which its tabs share.
import { callOn, type Game, type NewGame } from "../app/games";
import type { Result } from "../library/calls";
import { run } from "../library/client";
import type { AuditRow, UncheckedRow } from "../library/rows";

export interface Mark {
  seq: number;
  turn: number;
  phase: string | null;
  /** The gravest comes first in WEIGHTS. */
  kind: "bad" | "doubt" | "skipped";
  /** A verdict, or "not checked". */
  label: string;
  text: string;
}

export const WEIGHTS: Mark["kind"][] = ["bad", "doubt", "skipped"];

function marksOf(findings: AuditRow[], skipped: UncheckedRow[]): Mark[] {
  return [
    ...findings.map(
      (row): Mark => ({
        ...row,
        kind: row.verdict === "unresolved" ? "doubt" : "bad",
        label: row.verdict,
        text: row.message,
      }),
    ),
    ...skipped.map(
      (row): Mark => ({
        ...row,
        kind: "skipped",
        label: "not checked",
        text: `\`${row.rule}\` needs ${row.needs}.`,
      }),
    ),
  ].sort((a, b) => a.seq - b.seq);
}

let latest: { game: NewGame; audit: Promise<Result<AuditRow>> } | undefined;

/** The editor audits a text before it keeps it, and the reading that follows asks the same. */
export function audited(game: NewGame) {
  const { log, rules, set } = latest?.game ?? {};
  if (!latest || log !== game.log || rules !== game.rules || set !== game.set)
    latest = { game, audit: run("audit", callOn(game)) };
  return latest.audit;
}

export async function read(game: Game) {
  const plain = callOn({ log: game.log });
  const [listed, log, audit, unchecked] = await Promise.all([
    run("games", plain),
    run("log", plain),
    audited(game),
    run("show unchecked", callOn(game)),
  ]);
  return {
    /** As it was read, which may be a moment behind. */
    game,
    row: listed.rows[0],
    events: log.rows,
    audit,
    unchecked: unchecked.rows,
    marks: marksOf(audit.rows, unchecked.rows),
  };
}

export type Reading = Awaited<ReturnType<typeof read>>;
