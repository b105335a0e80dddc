// The rules being tried: a built-in ruleset, and the answers changed on top of it.
import { kept } from "../app/kept";
import type { Source } from "../library/calls";
import { run } from "../library/client";
import { vocabulary } from "../library/vocabulary";

export interface House {
  base: string;
  /** By question. */
  answers: Record<string, string>;
}

export const house = kept<House>("house-rules", { base: "standard", answers: {} });

/** As the option `set` takes them. */
export const settingsOf = ({ answers }: House) =>
  Object.entries(answers).map(([question, answer]) => `${question}=${answer}`);

/** As a ruleset file. */
export const fileOf = ({ base, answers }: House) =>
  [["extends", base], ...Object.entries(answers).sort()]
    .map(([key, value]) => `${key} = ${value}\n`)
    .join("");

/** A ruleset file's answers, on the built-in ruleset that is nearest. Throws a message for the user. */
export async function houseFrom(file: Source): Promise<House> {
  const read = await run("rules_show", { argument: `./${file.name}`, files: [file] });
  if (read.failure) throw new Error(read.failure.message.replace(/^\.\//, ""));
  const houses = await Promise.all(
    vocabulary.names.ruleset.map(async (base) => {
      const { rows } = await run("rules_show", { argument: base });
      const changed = read.rows.filter(({ answer }, index) => answer !== rows[index]?.answer);
      const answers = changed.map(({ question, answer }) => [question, `${answer}`]);
      return { base, answers: Object.fromEntries(answers), count: changed.length };
    }),
  );
  const { base, answers } = houses.reduce((best, other) =>
    other.count < best.count ? other : best,
  );
  return { base, answers };
}
