// Every way in which a game leaves the page.
import "./share.css";
import { useState } from "preact/hooks";
import { copy, saveFile } from "../app/files";
import { callOn, type Game, type NewGame, removeGames, targetsOf } from "../app/games";
import { fitsLink, fragmentOf } from "../app/link";
import { notify } from "../app/notices";
import { go, href } from "../app/route";
import { work } from "../app/work";
import { BAD_INPUT, type Call, type Options } from "../library/calls";
import type { GameRow, Posted } from "../library/rows";
import { Stepper } from "../ui/controls";
import { Icon, type IconName } from "../ui/Icon";
import { Screen } from "../ui/Screen";
import { plural } from "../ui/verdicts";
import { copyPost } from "./discord";
import { useDiscretion } from "./secrets";

type Games = readonly NewGame[];

async function copyLink([game]: Games) {
  if (!game || !fitsLink(game.log))
    throw new Error("This log is too long for a link. Save it as a file instead.");
  const link = location.href.split("#")[0] + (await fragmentOf(game));
  await copy(link, `the link, of ${link.length.toLocaleString("en")} characters`);
}

const saveLog = (name: string) => (games: Games) =>
  saveFile(
    `${name}.dune`,
    games.map(({ log }) => (log.endsWith("\n") ? log : `${log}\n`)),
  );

/** Changed answers go as a file: given `set`, the report would be about the change. */
function rulesetOf({ rules, set }: Partial<NewGame> = {}): Call {
  if (!set) return { options: { rules } };
  const data = [`extends=${rules}`, ...set, ""].join("\n");
  return { options: { rules: "./house.ini" }, files: [{ name: "house.ini", data }] };
}

/** Saves an operation's output, and says what it had to leave out. */
const saveOutput = (operation: "export" | "report", file: string) => async (games: Games) => {
  const under = operation === "report" && games.length === 1 ? rulesetOf(games[0]) : {};
  const made = await work(`Making ${file}`, (run) =>
    run(operation, { targets: targetsOf(games), ...under }),
  );
  if (made?.output.length) saveFile(file, made.output);
  if (made && made.status >= BAD_INPUT) notify({ text: made.failure?.message ?? "", bad: true });
};

const postOn =
  (operation: Posted, options?: Options) =>
  ([game]: Games) =>
    game && copyPost(operation, callOn(game, options));

function Way({
  icon,
  name,
  about,
  onClick,
}: {
  icon: IconName;
  name: string;
  about: string;
  onClick(): void;
}) {
  return (
    <button type="button" class="way" onClick={onClick}>
      <Icon name={icon} />
      <span>
        <b>{name}</b> <span class="quiet small">{about}</span>
      </span>
    </button>
  );
}

function remove(games: readonly Game[]) {
  go("games");
  removeGames(games);
}

export function ShareAll({ games }: { games: readonly Game[] }) {
  const { share, question } = useDiscretion(games);
  return (
    <Screen
      title={`All ${plural(games.length, "game")}`}
      back={{ href: href("games"), label: "Back to the list" }}
      narrow
    >
      {games.length > 0 && (
        <div class="card">
          <Way
            icon="save"
            name="Save the logs"
            about="One file that holds them all."
            onClick={() => share(saveLog("games"))}
          />
          <Way
            icon="book"
            name="Save the report"
            about="One page on all of them, each under its own rules."
            onClick={() => share(saveOutput("report", "games.html"))}
          />
          <Way
            icon="remove"
            name="Remove them from this device"
            about="Their links and saved files go on working."
            onClick={() => remove(games)}
          />
        </div>
      )}
      {question}
    </Screen>
  );
}

export function Share({ game, row }: { game: Game; row?: GameRow }) {
  const { share, question } = useDiscretion([game]);
  const name = row?.game ?? "game";
  const [chosen, setTurn] = useState<number>();
  const turn = chosen ?? row?.turn ?? 0;
  return (
    <div class="columns">
      <section class="card">
        <h2>Pass it on</h2>
        <Way
          icon="link"
          name="Copy a link"
          about={
            location.protocol === "file:"
              ? "It holds the whole log. This page is a file on your device, so others paste the link into their own copy, under Games."
              : "It holds the whole log, which goes to no server."
          }
          onClick={() => share(copyLink)}
        />
        <Way
          icon="chat"
          name="Copy the findings for Discord"
          about="Each with its turn, and the verdict on the game."
          onClick={() => share(postOn("audit"))}
        />
        <Way
          icon="chat"
          name="Copy a turn for Discord"
          about="Retold in plain sentences."
          onClick={() => share(postOn("replay", { turn }))}
        />
        <Stepper label="The turn to copy" most={row?.turn} value={turn} onChange={setTurn} />
      </section>
      <section class="card">
        <h2>Keep it</h2>
        <Way
          icon="save"
          name="Save the log"
          about="In the notation, for this page or the command line."
          onClick={() => share(saveLog(name))}
        />
        <Way
          icon="save"
          name="Save as JSON Lines"
          about="The same events, for other programs."
          onClick={() => share(saveOutput("export", `${name}.jsonl`))}
        />
        <Way
          icon="book"
          name="Save the report"
          about="One page to post: the verdict, each world's course, and every finding explained."
          onClick={() => share(saveOutput("report", `${name}.html`))}
        />
        <Way
          icon="remove"
          name="Remove from this device"
          about="Its links and saved files go on working."
          onClick={() => remove([game])}
        />
      </section>
      {question}
    </div>
  );
}
