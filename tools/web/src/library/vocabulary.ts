// The library's names and titles. They are loaded before anything is drawn.
import type { Vocabulary } from "./calls";
import { quick } from "./client";

export let vocabulary: Vocabulary;

export async function loadVocabulary() {
  vocabulary = await quick.ask<Vocabulary>({ operation: "vocabulary", call: {} });
}

const asFaction = (word: string) =>
  vocabulary.names.faction.includes(word) ? vocabulary.titles.get(word) : word;

/** Any name as a label: `giedi_prime` is Giedi Prime, and `sale_income` is Sale income. */
export function title(name: string): string {
  const [plain = "", sector] = name.split("@");
  const known = vocabulary.titles.get(plain) ?? plain.split("_").map(asFaction).join(" ");
  return known.charAt(0).toUpperCase() + known.slice(1) + (sector ? `, sector ${sector}` : "");
}

export const worldsOf = (factions: readonly string[]): string[] =>
  vocabulary.names.world.filter((world) => factions.includes(vocabulary.natives.get(world) ?? ""));

/** Each territory as a log may write it: by itself, and with each sector if it has several. */
export const spots = (): string[] =>
  vocabulary.territories.flatMap(({ name, sectors }) => [
    name,
    ...(sectors.length > 1 ? sectors.map((sector) => `${name}@${sector}`) : []),
  ]);
