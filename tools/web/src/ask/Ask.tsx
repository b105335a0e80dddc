import { Screen } from "../ui/Screen";

export function Ask() {
  return <Screen title="Ask the referee">{null}</Screen>;
}
