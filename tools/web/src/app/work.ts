// Asking the library from a screen: as its inputs change, or as long work that can be stopped.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Lane, type Run, Stopped } from "../library/client";
import { complain, notify } from "./notices";

/**
 * The latest answer, asked again whenever an input changes. The one before stands meanwhile, so
 * nothing blinks, and inputs that come faster than answers are skipped.
 */
export function useAnswer<Answer>(
  ask: () => Promise<Answer>,
  inputs: unknown[],
): Answer | undefined {
  const [held, hold] = useState<{ answer: Answer }>();
  const state = useRef<{ next?: typeof ask; busy?: boolean }>({}).current;
  // Not useEffect, which would wait for a frame at each link of a chain of answers.
  useLayoutEffect(() => {
    state.next = ask;
    if (state.busy) return;
    state.busy = true;
    void (async () => {
      for (let next: typeof ask | undefined = ask; next; next = state.next) {
        state.next = undefined;
        await next().then((answer) => hold({ answer }), complain);
      }
      state.busy = false;
    })();
  }, inputs);
  return held?.answer;
}

export interface Work {
  label: string;
  done: number;
  /** 0 if it is not known. */
  total: number;
  stop(): void;
}

export const underWay = signal<Work[]>([]);

/**
 * Runs a task on a worker of its own, with a progress bar and a Stop button. The bar counts games,
 * unless the task calls `step`. Gives undefined if it was stopped or crashed, which it has said.
 */
export async function work<Answer>(
  label: string,
  task: (run: Run, step: (done: number, total: number) => void) => Promise<Answer>,
): Promise<Answer | undefined> {
  let stopped = false;
  let counts = false;
  const show = (done: number, total: number) => {
    Object.assign(mine, { done, total });
    underWay.value = [...underWay.peek()];
  };
  const lane = new Lane((done, total) => counts || show(done, total));
  const stop = () => {
    stopped = true;
    lane.stop();
  };
  const mine: Work = { label, done: 0, total: 0, stop };
  underWay.value = [...underWay.peek(), mine];
  try {
    const answer = await task(
      (operation, call) => (stopped ? Promise.reject(new Stopped()) : lane.run(operation, call)),
      (done, total) => {
        counts = true;
        show(done, total);
      },
    );
    if (!stopped) return answer;
  } catch (cause) {
    complain(cause);
  } finally {
    lane.stop();
    underWay.value = underWay.peek().filter((other) => other !== mine);
  }
  if (stopped) notify({ text: "Stopped. Nothing was changed." });
  return undefined;
}
