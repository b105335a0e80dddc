// All that the library says of a whole game, which its tabs share.
import { callOn, type Game } from "../app/games";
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

export async function read(game: Game) {
  const plain = callOn({ log: game.log });
  const [listed, log, audit, unchecked] = await Promise.all([
    run("games", plain),
    run("log", plain),
    run("audit", callOn(game)),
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
