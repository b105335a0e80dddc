// A usual question: a form, and the small log that puts it to the library.
import type { ComponentType } from "preact";
import type { Call, Options } from "../library/calls";
import type { BoardRow } from "../library/rows";

/** What every question takes for granted. */
export interface Table {
  mode: string;
  homeworlds: boolean;
  seated: readonly string[];
  /** A built-in ruleset, or HOUSE. */
  rules: string;
}

export interface Setting extends Table {
  /** Where a faction's counters begin, and how many: a row for each of its worlds. */
  homes(faction: string): BoardRow[];
  /** Those of every faction. */
  worlds: BoardRow[];
}

/** A log in the making. */
export interface Draft {
  /** Gives the event's seq. */
  add(line: string): number;
  rewrite(seq: number, line: string): void;
  call(options?: Options): Call;
}

export interface Opening {
  /** Those that the form names. They are seated, whoever else is. */
  factions: (string | undefined)[];
  position: string;
}

export interface Posed {
  operation: "explain" | "quote";
  options: Options;
  /** The conclusion on one of these rules is the answer, whatever the explanation opens with. */
  about?: RegExp;
  /** The answer, where it is a figure of a view and no sentence gives it. */
  sentence?: string;
  /** In its place when the library says "unresolved", of a record that the user never wrote. */
  unsettled?: string;
}

export interface FormProps<State> {
  state: State;
  setting: Setting;
  set(change: Partial<State>): void;
}

export interface Question<State> {
  /** In the address, and in the name that its state is kept under. */
  name: string;
  title: string;
  about: string;
  /** A path on a grid of 24. */
  icon: string;
  initial: State;
  /** Its answer shows a purse. */
  isSecret?: boolean;
  Form: ComponentType<FormProps<State>>;
  open(state: State, setting: Setting): Opening;
  pose(log: Draft, state: State, setting: Setting): Posed | Promise<Posed>;
  /** More of the library's rows, under the answer. */
  Detail?: ComponentType<{ state: State; call: Call }>;
}
