// Small settings that survive a reload, and follow a second tab.
import { effect, type Signal, signal } from "@preact/signals";

/** Set once the browser has refused to keep anything. */
export const storageRefused = signal(false);

/** `name` is permanent: give a value of a new shape a new name. The value must suit JSON. */
export function kept<Value>(name: string, initial: Value): Signal<Value> {
  const key = `dunelog.${name}`;
  const load = (): Value => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  };
  let stored = load();
  const setting = signal(stored);
  effect(() => {
    if (setting.value === stored) return;
    stored = setting.value;
    try {
      localStorage.setItem(key, JSON.stringify(stored));
    } catch {
      storageRefused.value = true;
    }
  });
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    stored = load();
    setting.value = stored;
  });
  return setting;
}
