// A question and its answers, in the library's words.
import type { AnswerRow } from "../library/rows";
import { title, vocabulary } from "../library/vocabulary";

export const OPEN = "unresolved";

/** A question that many worlds or factions have is asked of one of them. */
export function asked(question: string, asks: string): string {
  const { faction, world } = vocabulary.names;
  const subject = question
    .split(".")
    .slice(1)
    .find((part) => faction.includes(part) || world.includes(part));
  return subject ? asks.replace(/this (world|faction)/, title(subject)) : asks;
}

export function choicesOf({ choices, meanings }: AnswerRow) {
  const labels = meanings?.split("; ") ?? [];
  return [
    ...choices.split(", ").map((value, index) => ({ value, label: labels[index] ?? value })),
    { value: OPEN, label: "Leave it open" },
  ];
}

export const meaningOf = (row: AnswerRow, answer: unknown) =>
  choicesOf(row).find(({ value }) => value === answer)?.label ?? `${answer}`;
