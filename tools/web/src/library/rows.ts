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

export interface PostingRow extends Timed, Record<"due" | "paid", number | null> {
  reason: string;
  from: string | null;
  to: string | null;
  held: boolean;
}

export type StatementRow = PostingRow & Record<"balance" | "least" | "most", number | null>;

export interface BattleRow
  extends Record<"aggressor_total" | "defender_total" | "bounty", number | null> {
  seq: number;
  turn: number;
  place: string;
  aggressor: string;
  defender: string;
  winner: string | null;
  decided_by: string | null;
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

export interface AnswerRow {
  question: string;
  answer: string | number;
  choices: string;
  meanings: string | null;
  asks: string;
  authority_kind: string | null;
  source: string | null;
}

type Changed = string | number | boolean | null;

/** With the option "summary" it has the columns from `item` on, in place of `view` to `about`. */
export interface DiffRow
  extends Record<"seq" | "turn" | "count" | "games" | "net" | "in_doubt", number | null>,
    Record<"game" | "faction" | "question" | "change" | "item" | "rule" | "text", string | null>,
    Record<"view" | "world" | "column" | "about", string | null> {
  before: Changed;
  after: Changed;
}

/** Its figures depend on the option "by". */
export type StatsRow = Record<string, string | number | null>;

export type Posted = "audit" | "diff" | "explain" | "quote" | "replay" | "stats";

export interface Rows extends Record<`markdown ${Posted}`, never> {
  diff: DiffRow;
  rules_show: AnswerRow;
  stats: StatsRow;
  audit: AuditRow;
  explain: ExplainRow;
  export: never;
  games: GameRow;
  log: LogRow;
  quote: QuoteRow;
  replay: ReplayRow;
  report: never;
  rules_list: RulesetRow;
  "show battles": BattleRow;
  "show board": BoardRow;
  "show map": MapRow;
  "show postings": PostingRow;
  "show purses": PurseRow;
  "show unchecked": UncheckedRow;
  "show worlds": WorldRow;
  statement: StatementRow;
  verify: VerifyRow;
}
