// Replays games against a manifest, and checks its seal.
import "./share.css";
import { useEffect, useState } from "preact/hooks";
import { readFile } from "../app/files";
import { games } from "../app/games";
import { complain } from "../app/notices";
import { href } from "../app/route";
import { work } from "../app/work";
import { OK, type Result, type Source } from "../library/calls";
import type { VerifyRow } from "../library/rows";
import { title } from "../library/vocabulary";
import { FileButton } from "../ui/controls";
import { Screen } from "../ui/Screen";
import { Prose, plural, Refusal } from "../ui/verdicts";

const MOST_ROWS = 200;

function Slot(props: {
  name: string;
  empty: string;
  multiple?: boolean;
  chosen: Source[];
  onChoose(chosen: Source[]): void;
}) {
  const { name, chosen } = props;
  return (
    <div class="slot">
      <div>
        <b>{name}</b>
        <span class="quiet small">
          {chosen.length > 1 ? plural(chosen.length, "file") : (chosen[0]?.name ?? props.empty)}
        </span>
      </div>
      <FileButton
        multiple={props.multiple}
        onFiles={(files) => Promise.all(files.map(readFile)).then(props.onChoose, complain)}
      >
        Choose<span class="unseen"> {name}</span>
      </FileButton>
    </div>
  );
}

function Outcome({ result, keyName }: { result: Result<VerifyRow>; keyName?: string }) {
  const { counts, rows, problems, failure } = result;
  const figures = (["verified", "extended", "mismatched", "missing"] as const).filter(
    (name) => counts[name] > 0,
  );
  return (
    <section class="stack" role="status">
      <div class={`conclusion ${result.status === OK ? "good" : "bad"}`}>
        <p class="sentence">
          {result.status === OK
            ? "The games match the manifest."
            : failure
              ? "Not verified."
              : "The games do not match the manifest."}
        </p>
        {figures.length > 0 && (
          <p>{figures.map((name) => `${counts[name]} ${name}`).join(", ")}.</p>
        )}
        {!failure && (
          <p>
            {keyName
              ? `Its seal holds, and was made with the key in ${keyName}.`
              : "No key was given, so nothing shows who made it."}
          </p>
        )}
      </div>
      {problems.slice(0, MOST_ROWS).map(({ status, message }, index) =>
        status === OK ? (
          <p class="quiet small" key={index}>
            Note: <Prose text={message} />.
          </p>
        ) : (
          <Refusal key={index} message={message} />
        ),
      )}
      {rows.slice(0, MOST_ROWS).map((row, index) => (
        <p class="card" key={index}>
          <span class={row.status === "extended" ? "badge" : "badge bad"}>{title(row.status)}</span>{" "}
          <b>{row.game}</b> <Prose text={row.message ?? ""} />
        </p>
      ))}
      {rows.length > MOST_ROWS && <p>And {plural(rows.length - MOST_ROWS, "more game")}.</p>}
    </section>
  );
}

export function Verify() {
  const [manifest, setManifest] = useState<Source[]>([]);
  const [key, setKey] = useState<Source[]>([]);
  const [logs, setLogs] = useState<Source[]>([]);
  const [outcome, setOutcome] = useState<{ result: Result<VerifyRow>; keyName?: string }>();
  useEffect(() => setOutcome(undefined), [manifest, key, logs]);
  const targets =
    logs.length > 0
      ? logs
      : games.value.map(({ log }) => ({ name: "a game on this device", data: log }));
  const verify = async () => {
    const call = {
      targets,
      files: [...manifest, ...key],
      argument: manifest[0]?.name,
      options: { key: key[0]?.name },
    };
    const result = await work("Replaying the games", (run) => run("verify", call));
    setOutcome(result && { result, keyName: key[0]?.name });
  };
  return (
    <Screen
      title="Verify a manifest"
      lead="Check that games are still as a tournament froze them, and who sealed the record."
      back={{ href: href("games"), label: "All games" }}
      narrow
    >
      <section class="card stack">
        <Slot
          name="Manifest"
          empty="The file that dunelog freeze wrote."
          chosen={manifest}
          onChoose={setManifest}
        />
        <Slot
          name="Public key"
          empty="For a sealed manifest: the organiser's PEM file."
          chosen={key}
          onChoose={setKey}
        />
        <Slot
          name="Logs"
          multiple
          empty={
            targets.length > 0
              ? `Unless you choose files, the ${plural(targets.length, "game")} on this device.`
              : "The games' files."
          }
          chosen={logs}
          onChoose={setLogs}
        />
        <button
          type="button"
          class="button primary"
          disabled={manifest.length === 0 || targets.length === 0}
          onClick={verify}
        >
          Verify
        </button>
      </section>
      {outcome && <Outcome {...outcome} />}
    </Screen>
  );
}
