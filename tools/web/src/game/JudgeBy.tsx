// The rules that a game is judged by. It keeps its own copy of any changed answers.
import { changeGame, type Game } from "../app/games";
import { vocabulary } from "../library/vocabulary";
import { house, settingsOf } from "../rules/house";
import { Select } from "../ui/controls";
import { rulesOf } from "./summary";

export function JudgeBy({ game, own }: { game: Game; own?: string }) {
  const yours = { rules: house.value.base, set: settingsOf(house.value) };
  const choices: { label: string; rules?: string; set?: string[] }[] = [
    { label: `Its own: ${own}` },
    ...vocabulary.names.ruleset.map((rules) => ({ label: rules, rules })),
    ...(yours.set.length > 0 ? [{ label: "Yours, from Rules", ...yours }] : []),
  ];
  const keyOf = ({ rules, set = [] }: Pick<Game, "rules" | "set">) => [rules, ...set].join(" ");
  if (!choices.some((choice) => keyOf(choice) === keyOf(game)))
    choices.push({ label: `${rulesOf(game)}`, rules: game.rules, set: game.set });
  return (
    <>
      <Select
        label="Judge it by"
        options={choices.map((choice) => ({ value: keyOf(choice), label: choice.label }))}
        value={keyOf(game)}
        onChange={(key) => {
          const { rules, set } = choices.find((choice) => keyOf(choice) === key) ?? {};
          changeGame(game.key, { rules, set });
        }}
      />
      {game.set?.map((answer) => (
        <p key={answer}>
          <code>{answer}</code>
        </p>
      ))}
    </>
  );
}
