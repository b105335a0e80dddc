// Purses are secret while a game runs, so nothing that holds them leaves without the user's word.
import { useState } from "preact/hooks";
import { type NewGame, targetsOf } from "../app/games";
import { work } from "../app/work";
import { textOf } from "../library/bytes";
import { Sheet } from "../ui/Sheet";

type Send = (games: readonly NewGame[]) => unknown;

/** Each game without its secrets; one that has none is given back as it is. */
const withoutSecrets = (games: readonly NewGame[]) =>
  work("Looking for purses", async (run, step) => {
    const told: NewGame[] = [];
    for (const game of games) {
      step(told.length, games.length);
      const targets = targetsOf([game]);
      const whole = await run("export", { targets, options: { format: "dune" } });
      const open = await run("export", { targets, options: { format: "dune", public: true } });
      if (open.failure) throw new Error(open.failure.message);
      const log = textOf(...open.output);
      told.push(log === textOf(...whole.output) ? game : { log, rules: game.rules, set: game.set });
    }
    return told;
  });

/** Gives a function that sends the games, having asked if need be, and the question to draw. */
export function useDiscretion(games: readonly NewGame[]) {
  const [asking, ask] = useState<{ send: Send; open: NewGame[] }>();
  const share = async (send: Send) => {
    const open = await withoutSecrets(games);
    if (open?.every((game, index) => game === games[index])) await send(games);
    else if (open) ask({ send, open });
  };
  const answer = (chosen?: readonly NewGame[]) => {
    ask(undefined);
    if (chosen) asking?.send(chosen);
  };
  const question = asking && (
    <Sheet
      title="Include the purses?"
      onClose={() => answer()}
      footer={
        <>
          <button type="button" class="button primary" onClick={() => answer(asking.open)}>
            Leave them out
          </button>
          <button type="button" class="button" onClick={() => answer(games)}>
            Include them
          </button>
        </>
      }
    >
      <p>
        {games.length > 1 ? "These logs show" : "This log shows"} what is secret while a game runs,
        such as the spice behind each shield. Left out, the rest is still a whole log, with its
        events numbered afresh.
      </p>
    </Sheet>
  );
  return { share, question };
}

/** For what is nothing but a purse. */
export function PurseWarning({ onAgree, onClose }: { onAgree(): void; onClose(): void }) {
  const agree = () => {
    onClose();
    onAgree();
  };
  return (
    <Sheet
      title="Show this purse?"
      onClose={onClose}
      footer={
        <button type="button" class="button primary" onClick={agree}>
          Copy it all the same
        </button>
      }
    >
      <p>
        The answer tells how much spice lies behind the shield, which is secret while a game runs.
      </p>
    </Sheet>
  );
}
