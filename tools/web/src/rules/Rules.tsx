import { Screen } from "../ui/Screen";

export function Rules() {
  return <Screen title="Try a rule">{null}</Screen>;
}
