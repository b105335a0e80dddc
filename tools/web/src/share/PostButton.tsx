import { type NewGame, targetsOf } from "../app/games";
import type { Options } from "../library/calls";
import type { Posted } from "../library/rows";
import { Icon } from "../ui/Icon";
import { copyPost } from "./discord";
import { useDiscretion } from "./secrets";

/** Copies an operation on the games for Discord, having asked about their purses. */
export function PostButton(props: {
  what: string;
  operation: Posted;
  games: readonly NewGame[];
  options: Options;
}) {
  const { share, question } = useDiscretion(props.games);
  const post = (games: readonly NewGame[]) =>
    copyPost(props.operation, { targets: targetsOf(games), options: props.options });
  return (
    <>
      <button type="button" class="button" onClick={() => share(post)}>
        <Icon name="chat" /> Copy {props.what} for Discord
      </button>
      {question}
    </>
  );
}
