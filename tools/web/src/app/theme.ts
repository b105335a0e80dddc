// Light or dark: as the device has it, unless the user chose.
import { kept } from "./kept";

export const theme = kept("theme", "automatic");

const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");

function apply() {
  const automatic = deviceIsDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme.value === "automatic" ? automatic : theme.value;
}

theme.subscribe(apply);
deviceIsDark.addEventListener("change", apply);
