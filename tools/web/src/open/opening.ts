// From files, pasted text and links to games. The library reads them; the page keeps the notation.
import { signal } from "@preact/signals";
import { readFile } from "../app/files";
import { addGames, type NewGame } from "../app/games";
import { readLink } from "../app/link";
import { notify } from "../app/notices";
import { go, replace } from "../app/route";
import { work } from "../app/work";
import { textOf } from "../library/bytes";
import { BAD_INPUT, type Call, FOLDER, OK, type Problem, type Source } from "../library/calls";
import { Crashed, quick, type Run } from "../library/client";
import { vocabulary } from "../library/vocabulary";
import { plural } from "../ui/verdicts";

export interface Trouble extends Problem {
  /** The refused text, if the editor could mend it. */
  mendable?: NewGame;
}

/** What the last opening refused or remarked on. */
export const troubles = signal<Trouble[]>([]);

const MOST_TYPED_BYTES = 8 << 20;
const refusal = (cause: unknown): Trouble => ({
  status: BAD_INPUT,
  message: (cause as Error).message,
});

/** A log as somebody typed it is kept to the letter, with its comments. */
function typedText({ data }: Source): string | undefined {
  if (data.length > MOST_TYPED_BYTES) return undefined;
  const text = (typeof data === "string" ? data : textOf(data)).replace(/\r\n?/g, "\n");
  const first = text.split("\n").find((line) => !/^\s*(#|\/\/|$)/.test(line));
  return /^\s*game\s/i.test(first ?? "") && !/```|\uFFFD/.test(text) ? text : undefined;
}

/** An archive whose map or purses cannot be read is still worth what else it holds. */
async function exported(run: Run, call: Call) {
  const whole = await run("export", { ...call, options: { format: "dune", whole: true } });
  if (!whole.failure) return { ...whole, isWhole: true };
  const plain = await run("export", { ...call, options: { format: "dune" } });
  if (plain.failure) return { ...whole, isWhole: false };
  const message = `${whole.failure.message}; so it was read without its map, battles and purses`;
  return { ...plain, isWhole: false, problems: [{ status: OK, message }, ...plain.problems] };
}

interface Read {
  logs: string[];
  troubles: Trouble[];
  /** Of a file that may be one snapshot of a game: the folder to read it in again. */
  folder?: "whole" | "plain";
}

async function readSource(run: Run, source: Source): Promise<Read> {
  const { output, problems, failure, isWhole } = await exported(run, { targets: [source] });
  const typed = typedText(source);
  if (typed && output.length === 1 && !failure) return { logs: [typed], troubles: problems };
  if (typed && output.length === 0 && failure && failure.line > 1) {
    const log = typed.split("\n", failure.line - 1).join("\n");
    const start = await exported(run, { targets: [{ name: source.name, data: log }] });
    if (!start.failure && start.output.length === 1) {
      return { logs: [], troubles: [{ ...refusal(failure), mendable: { log, draft: typed } }] };
    }
  }
  const isJson = !failure && /\.json(\.gz)?$/i.test(source.name);
  const folder = isJson ? (isWhole ? "whole" : "plain") : undefined;
  return { logs: output.map((piece) => textOf(piece)), troubles: problems, folder };
}

async function readFolder(run: Run, folder: Source[]): Promise<Read> {
  const { output, problems } = await exported(run, { folder });
  return {
    logs: output.map((piece) => textOf(piece)),
    troubles: problems.map((it) => ({ ...it, message: it.message.replaceAll(`${FOLDER}/`, "") })),
  };
}

type Alone = [Source, Read];

const survive =
  (name: string) =>
  (cause: unknown): Read => {
    if (!(cause instanceof Crashed)) throw cause;
    return { logs: [], troubles: [refusal({ message: `${name}: ${cause.message}` })] };
  };

/**
 * The library makes one game of the snapshots in a folder, but does not name the files that it
 * passes over there. So each file is read alone, and the good JSON files then together.
 */
async function readAll(run: Run, inputs: (File | Source)[], step: (done: number) => void) {
  const all: Read[] = [];
  const folders = { whole: new Map<string, Alone>(), plain: new Map<string, Alone>() };
  for (const [index, input] of inputs.entries()) {
    if (inputs.length > 1) step(index);
    const source = input instanceof File ? await readFile(input).catch(refusal) : input;
    if (!("data" in source)) {
      all.push({ logs: [], troubles: [source] });
      continue;
    }
    const read = await readSource(run, source).catch(survive(source.name));
    const folder = read.folder && folders[read.folder];
    if (folder && !folder.has(source.name)) folder.set(source.name, [source, read]);
    else all.push(read);
  }
  for (const folder of Object.values(folders)) {
    const files = [...folder.values()];
    const sources = files.map(([source]) => source);
    if (files.length > 1) all.push(await readFolder(run, sources).catch(survive(FOLDER)));
    else all.push(...files.map(([, read]) => read));
  }
  return all;
}

/** Nothing is added until all are read, so a stop leaves things as they were. */
async function open(inputs: (File | Source)[], show = go, under?: Omit<NewGame, "log">) {
  const read = await work(
    `Reading ${inputs.length > 1 ? `${inputs.length} files` : inputs[0]?.name}`,
    (run, step) => readAll(run, inputs, (done) => step(done, inputs.length)),
  );
  if (!read) return show("games");
  const opened = addGames(read.flatMap(({ logs }) => logs.map((log) => ({ log, ...under }))));
  const found = read.flatMap((one) => one.troubles);
  if (opened.length === 1 && found.every(({ status }) => status < BAD_INPUT)) {
    troubles.value = [];
    if (found.length > 0)
      notify({
        text: found
          .slice(0, 3)
          .map(({ message }) => message)
          .join("\n"),
        bad: true,
      });
    return show(`game/${opened[0]?.key}/watch`);
  }
  troubles.value = found;
  if (opened.length > 0) notify({ text: `Opened ${plural(opened.length, "game")}.` });
  show("games");
}

export const openFiles = (files: File[]) => open(files);

/** What a link asks for and the library does not know, in words. */
async function lackingRules({ rules = "standard", set }: Omit<NewGame, "log">) {
  if (!vocabulary.names.ruleset.includes(rules)) return `the ruleset “${rules.slice(0, 40)}”`;
  const shown = set && (await quick.run("rules_show", { argument: rules, options: { set } }));
  return shown?.failure && `an answer (${shown.failure.message.split(";")[0]})`;
}

export async function openLink(hash: string, show = replace) {
  try {
    const { log, ...under } = await readLink(hash);
    const lacking = await lackingRules(under);
    await open([{ name: "the link", data: log }], show, lacking ? undefined : under);
    if (lacking) {
      notify({
        text: `The link asks for ${lacking}, which this page does not have. The game is judged by its own rules.`,
        bad: true,
      });
    }
  } catch (cause) {
    troubles.value = [refusal(cause)];
    show("games");
  }
}

/** A log in any form that is text, or a link to one. */
export function openText(text: string) {
  const link = text.trim().match(/^<?\S*?(#log=[^\s>]*)>?$/)?.[1];
  return link ? openLink(link, go) : open([{ name: "the pasted text", data: text }]);
}
