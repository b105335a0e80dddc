import { useState } from "preact/hooks";
import { callOn, type Game, games } from "../app/games";
import { href } from "../app/route";
import { useAnswer } from "../app/work";
import { describe, nameOf, Standing } from "../game/summary";
import { run } from "../library/client";
import { title } from "../library/vocabulary";
import { Choice } from "../ui/controls";
import { Dot } from "../ui/Faction";
import { plural } from "../ui/verdicts";

const PAGE_SIZE = 24;
const FILTERED_FROM = 7;

async function summarise(game: Game) {
  const [listed, audit] = await Promise.all([
    run("games", callOn({ log: game.log })),
    run("audit", callOn(game)),
  ]);
  const row = listed.rows[0];
  const words = [row?.game, row?.title, row?.factions.map(title)].join(" ").toLowerCase();
  return { row, words, counts: audit.failure ? undefined : audit.counts };
}

/** By revision. A game that crashes the module has none, and is still listed. */
const summaries = new Map<string, Awaited<ReturnType<typeof summarise>> | undefined>();

export function GameList() {
  const all = games.value;
  const [sought, setSought] = useState("");
  const [only, setOnly] = useState("all");
  const [most, setMost] = useState(PAGE_SIZE);
  const isFiltered = sought !== "" || only !== "all";
  // A few at a time, so that the list fills as they are read and no other screen waits on them.
  const unread = (isFiltered ? all : all.slice(0, most)).filter(
    ({ revision }) => !summaries.has(revision),
  );
  useAnswer(async () => {
    for (const game of unread.slice(0, PAGE_SIZE)) {
      if (!summaries.has(game.revision))
        summaries.set(game.revision, await summarise(game).catch(() => undefined));
    }
  }, [unread[0]?.revision]);

  const matching = all.filter((game) => {
    const summary = summaries.get(game.revision);
    return (
      !isFiltered ||
      (summary?.words.includes(sought.trim().toLowerCase()) &&
        (only === "all" || summary.counts?.faults !== 0))
    );
  });
  return (
    <>
      {(all.length >= FILTERED_FROM || isFiltered) && (
        <div class="filters">
          <input
            type="search"
            aria-label="Find a game"
            placeholder="Find a name or a faction"
            value={sought}
            onInput={(event) => setSought(event.currentTarget.value)}
          />
          <Choice label="Show" options={["all", "with_faults"]} value={only} onChange={setOnly} />
        </div>
      )}
      <ul class="tiles" aria-label="Your games">
        {matching.slice(0, most).map((game) => {
          const { row, counts } = summaries.get(game.revision) ?? {};
          const isRead = summaries.has(game.revision);
          return (
            <li key={game.key}>
              <a class="card tile" href={href(`game/${game.key}/watch`)}>
                <span>
                  <b>{isRead ? nameOf(row) : "Reading…"}</b>
                  <span class="quiet small">{row ? describe(row) : "\u00a0"}</span>
                  <span
                    class="dots"
                    role="img"
                    aria-label={row?.factions.map(title).join(", ") ?? "No factions"}
                  >
                    {row?.factions.map((faction) => (
                      <Dot key={faction} faction={faction} />
                    ))}
                  </span>
                </span>
                {isRead && <Standing counts={counts} />}
              </a>
            </li>
          );
        })}
      </ul>
      {isFiltered && unread.length > 0 ? (
        <p class="quiet">Looking through {plural(unread.length, "more game")}…</p>
      ) : (
        matching.length === 0 && <p class="quiet">No game matches.</p>
      )}
      {matching.length > most && (
        <button type="button" class="button" onClick={() => setMost(most + 4 * PAGE_SIZE)}>
          Show more
        </button>
      )}
    </>
  );
}
