import { Screen } from "../ui/Screen";

export function Verify() {
  return <Screen title="Verify">{null}</Screen>;
}
