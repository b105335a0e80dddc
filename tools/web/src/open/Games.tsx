import { Screen } from "../ui/Screen";

export function Games() {
  return <Screen title="Games">{null}</Screen>;
}
