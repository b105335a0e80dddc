// The rows of each operation and view, as docs/commands.md lists them.

interface Timed {
  game: string;
  seq: number;
  turn: number;
  phase: string | null;
}

export interface AuditRow extends Timed {
  verdict: "wrong" | "missing" | "illegal" | "unresolved";
  rule: string;
  faction: string | null;
  world: string | null;
  recorded: number | string | null;
  derived: number | string | null;
  message: string;
  reason: string | null;
  file: string;
  line: number | null;
}

export interface GameRow {
  game: string;
  mode: string;
  events: number;
  turn: number;
  phase: string | null;
  ended: boolean;
  rules: string;
  factions: string[];
  title: string | null;
  winners?: string[] | null;
}

export interface LogRow extends Timed {
  type: string;
  status: "voided" | "replaced" | "rewound" | null;
  by_seq: number | null;
  event: string;
}

export interface ReplayRow extends Timed {
  kind: string;
  verdict: string | null;
  text: string;
}

export interface ExplainRow {
  game: string | null;
  part: number;
  kind: string;
  seq: number | null;
  turn: number | null;
  phase: string | null;
  verdict: string | null;
  rule: string | null;
  faction: string | null;
  world: string | null;
  text: string;
  event: string | null;
  when: string | null;
  authority: string | null;
  source: string | null;
  question: string | null;
  answer: string | null;
  follows_print: boolean | null;
  ruleset: string | null;
  agrees: boolean | null;
  group: string[] | string | null;
}

export type QuoteRow = ExplainRow &
  Record<"most" | "most_free" | "free" | "cost" | "bonus" | "rate" | "limit", number | null>;

export interface WorldRow {
  world: string;
  native: string;
  population: number;
  side: "high" | "low" | null;
  occupier: string | null;
  effects: string[];
  open_effects: string[];
  candidates: string[];
}

export interface Counters {
  faction: string;
  normal: number;
  elite: number;
}

export interface BoardRow extends Counters {
  place: string;
}

export interface MapRow {
  territory: string | null;
  sector: number | null;
  faction: string | null;
  normal: number | null;
  elite: number | null;
  advisors: boolean | null;
  spice: number | null;
}

export interface PurseRow
  extends Record<"spice" | "held" | "least" | "most" | "income" | "spent", number | null> {
  faction: string;
}

export interface UncheckedRow extends Timed {
  rule: string;
  needs: string;
}

export interface RulesetRow {
  name: string;
  about: string | null;
}

export interface VerifyRow {
  game: string | null;
  status: string;
  tree: string | null;
  seq: number | null;
  message: string | null;
}

/** A screen's folder may add to this, with `declare module "../library/rows"`. */
export interface Rows {
  audit: AuditRow;
  explain: ExplainRow;
  export: never;
  games: GameRow;
  log: LogRow;
  quote: QuoteRow;
  replay: ReplayRow;
  report: never;
  rules_list: RulesetRow;
  "show board": BoardRow;
  "show map": MapRow;
  "show purses": PurseRow;
  "show unchecked": UncheckedRow;
  "show worlds": WorldRow;
  verify: VerifyRow;
}
