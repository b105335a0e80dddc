// Short messages that stand over whatever screen is shown.
import { signal } from "@preact/signals";
import { Stopped } from "../library/client";

export interface Notice {
  text: string;
  /** A bad one stays until it is dismissed. */
  bad?: boolean;
  action?: { label: string; act(): void };
}

const SHOWN_MS = 6000;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice) {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function notify(notice: Notice) {
  const kept = notices.peek().filter((other) => other.bad && other.text !== notice.text);
  notices.value = [...kept.slice(-1), notice];
  if (!notice.bad) setTimeout(() => dismiss(notice), notice.action ? 2 * SHOWN_MS : SHOWN_MS);
}

export function complain(cause: unknown) {
  if (cause instanceof Stopped) return;
  notify({ text: cause instanceof Error ? cause.message : String(cause), bad: true });
}
