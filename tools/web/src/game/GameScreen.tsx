import { Screen } from "../ui/Screen";

export function GameScreen() {
  return <Screen title="Game">{null}</Screen>;
}
