// The user's games, each a log in the notation. They are kept in IndexedDB and shared among tabs.
import { signal } from "@preact/signals";
import { createStore, delMany, setMany, update, values } from "idb-keyval";
import type { Call } from "../library/calls";
import { kept, storageRefused } from "./kept";
import { notify } from "./notices";
import { go } from "./route";

/** What browsers hold. Like any stored format, it must open in every later release. */
export interface Game {
  key: string;
  /** The last text that read as one game. */
  log: string;
  /** What is typed, while that does not read. */
  draft?: string;
  /** A built-in ruleset to judge it by, in place of its own. */
  rules?: string;
  /** Answers changed on top of that ruleset, as the option `set` takes them. */
  set?: string[];
  changedAt: number;
  /** New with each change, so that a tab can tell whether it builds on what is stored. */
  revision: string;
}

export type NewGame = Pick<Game, "log" | "draft" | "rules" | "set">;

/** The latest changed comes first. */
export const games = signal<Game[]>([]);

const store = createStore("dunelog", "games");
const lastWrite = kept("last-write", "");
const unique = () => crypto.getRandomValues(new BigUint64Array(1)).join();
const shortKey = () => BigInt(unique()).toString(36);

/** Changes that the store does not have yet, or would not take. Null is a removal. */
const unsaved = new Map<string, Game | null>();
const ownRevisions = new Set<string>();
let stored: Game[] = [];
let writing = Promise.resolve();
let ownWrite = lastWrite.peek();

function publish() {
  const all = [...stored.filter(({ key }) => !unsaved.has(key)), ...unsaved.values()];
  games.value = all
    .filter((game) => game !== null)
    .sort((a, b) => b.changedAt - a.changedAt || a.key.localeCompare(b.key));
}

/** One at a time, so that no reading of the store is older than the write before it. */
function inTurn(task: () => Promise<void>): Promise<void> {
  writing = writing.then(task).catch(() => {
    storageRefused.value = true;
  });
  return writing;
}

export const loadGames = () =>
  inTurn(async () => {
    stored = await values<Game>(store);
    publish();
  });

function save(changes: Map<string, Game | null>, write: () => Promise<void>) {
  for (const [key, game] of changes) unsaved.set(key, game);
  publish();
  void inTurn(async () => {
    await write();
    stored = stored.filter(({ key }) => !changes.has(key));
    for (const [key, game] of changes) {
      if (game) stored.push(game);
      if (unsaved.get(key) === game) unsaved.delete(key);
    }
    ownWrite = unique();
    lastWrite.value = ownWrite;
  });
}

lastWrite.subscribe((write) => write !== ownWrite && loadGames());

addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

function put(added: Game[]) {
  const pairs = added.map((game): [string, Game] => [game.key, game]);
  save(new Map(pairs), () => setMany(pairs, store));
}

function stamped<Fields>(fields: Fields) {
  const revision = unique();
  ownRevisions.add(revision);
  return { ...fields, changedAt: Date.now(), revision };
}

/** Never overwrites: a game that is here already, to the letter, is given back as it is. */
export function addGames(fresh: readonly NewGame[]): Game[] {
  const identity = (game: NewGame) =>
    `${game.rules ?? ""} ${game.set ?? ""}\n${game.draft ?? game.log}`;
  const known = new Map(games.peek().map((game) => [identity(game), game]));
  const added: Game[] = [];
  const now = Date.now();
  const all = fresh.map((game) => {
    const found = known.get(identity(game));
    if (found) return found;
    const made = { ...stamped(game), key: shortKey(), changedAt: now - added.length };
    known.set(identity(game), made);
    added.push(made);
    return made;
  });
  if (added.length > 0) put(added);
  return all;
}

/** Adds one game in the notation, and shows it. */
export function openLog(game: NewGame, tab: "watch" | "log" = "log") {
  go(`game/${addGames([game])[0]?.key}/${tab}`);
}

export function changeGame(key: string, change: Partial<NewGame>) {
  const before = games.peek().find((game) => game.key === key);
  if (!before) return;
  const after = stamped({ ...before, ...change });
  save(new Map([[key, after]]), async () => {
    let rival: Game | undefined;
    await update<Game>(
      key,
      (found) => {
        if (found && found.revision !== before.revision && !ownRevisions.has(found.revision))
          rival = found;
        return after;
      },
      store,
    );
    if (!rival) return;
    put([{ ...rival, key: shortKey() }]);
    notify({
      text: "Another tab changed this game at the same time. Its version is kept as a copy.",
      bad: true,
    });
  });
}

export function removeGames(removed: readonly Game[]) {
  const keys = removed.map(({ key }) => key);
  save(new Map(keys.map((key) => [key, null])), () => delMany(keys, store));
  notify({
    text: `Removed ${removed.length === 1 ? "the game" : `${removed.length} games`}.`,
    action: { label: "Undo", act: () => put([...removed]) },
  });
}

export const targetsOf = (games: readonly NewGame[]) =>
  games.map(({ log }) => ({ name: "log", data: log }));

/** The game as the target of an operation, under the rules chosen for it. */
export const callOn = (game: NewGame, options: Call["options"] = {}): Call => ({
  targets: targetsOf([game]),
  options: { rules: game.rules, set: game.set, ...options },
});
