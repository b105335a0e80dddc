// What passes between the page and the module: replay/dunelog.h, as plain data.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Source {
  name: string;
  data: string | Bytes;
}

/** By flag, without the dashes. A list gives the option once for each item; false leaves it out. */
export type Options = Record<string, string | number | boolean | readonly string[] | undefined>;

export interface Call {
  targets?: readonly Source[];
  /** Files that are one target, as a folder is. */
  folder?: readonly Source[];
  options?: Options;
  /** The operation's second parameter, such as the name of a ruleset or a manifest. */
  argument?: string;
  /** What an option or the argument may name as a file. */
  files?: readonly Source[];
}

/** What the library's messages call a call's `folder`. */
export const FOLDER = "the JSON files";

export const OK = 0;
export const BAD_INPUT = 2;

export const COUNTS = [
  "games",
  "refused",
  "events",
  "compared",
  "not_recorded",
  "faults",
  "unresolved",
  "affected",
  "verified",
  "extended",
  "mismatched",
  "missing",
] as const;

export interface Problem {
  /** OK for a remark. */
  status: number;
  message: string;
}

export interface Failure {
  message: string;
  /** In the log, from 1; 0 if not known. */
  line: number;
  column: number;
}

export interface Result<Row> {
  status: number;
  rows: Row[];
  /** A piece for each game of an export. */
  output: Bytes[];
  problems: Problem[];
  /** The gravest error, if there was any. */
  failure?: Failure;
  counts: Record<(typeof COUNTS)[number], number>;
}

export interface Territory {
  name: string;
  terrain: string;
  sectors: number[];
}

export const NAME_KINDS = [
  "faction",
  "world",
  "phase",
  "event",
  "effect",
  "source",
  "reason",
  "question",
  "ruleset",
  "territory",
  "view",
] as const;

export interface Vocabulary {
  version: string;
  names: Record<(typeof NAME_KINDS)[number], string[]>;
  titles: Map<string, string>;
  /** By world. */
  natives: Map<string, string>;
  territories: Territory[];
  /** The events' JSON Schema. */
  schema: string;
}

/**
 * `operation` is a function of dunelog.h without its prefix, "show VIEW", "markdown OPERATION",
 * "report" or "vocabulary".
 */
export interface Question {
  operation: string;
  call: Call;
}

export type Reply = { done: number; total: number } | { answer: unknown } | { crash: string };
