// The user's games, and the ways to open more.
import "./games.css";
import { useState } from "preact/hooks";
import { games, openLog } from "../app/games";
import { href, route } from "../app/route";
import { BAD_INPUT } from "../library/calls";
import { NewGameSheet } from "../log/NewGameSheet";
import { ShareAll } from "../share/Share";
import { FileButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { Screen } from "../ui/Screen";
import { Sheet } from "../ui/Sheet";
import { Prose, plural, Refusal } from "../ui/verdicts";
import { EXAMPLES } from "./examples";
import { GameList } from "./GameList";
import { openFiles, openText, troubles } from "./opening";

const MOST_TROUBLES = 20;

function PasteSheet({ onClose }: { onClose(): void }) {
  const [text, setText] = useState("");
  const open = () => {
    onClose();
    void openText(text);
  };
  return (
    <Sheet
      title="Paste a log or a link"
      onClose={onClose}
      footer={
        <button type="button" class="button primary" disabled={!text.trim()} onClick={open}>
          Open
        </button>
      }
    >
      <textarea
        aria-label="A log or a link"
        autofocus
        rows={8}
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </Sheet>
  );
}

function Troubles() {
  const all = [...troubles.value].sort((a, b) => b.status - a.status);
  if (all.length === 0) return null;
  return (
    <section class="card stack" role="alert">
      <div class="row spread">
        <h2>{all[0]?.status ? "Could not be opened" : "Noted while reading"}</h2>
        <button
          type="button"
          class="button plain square"
          aria-label="Dismiss these messages"
          onClick={() => {
            troubles.value = [];
          }}
        >
          <Icon name="close" />
        </button>
      </div>
      {all.slice(0, MOST_TROUBLES).map(({ status, message, mendable }, index) => (
        <div class="stack" key={index}>
          {status >= BAD_INPUT ? (
            <Refusal message={message} />
          ) : (
            <p class="quiet">
              <Prose text={message} />
            </p>
          )}
          {mendable && (
            <button
              type="button"
              class="button"
              onClick={() => {
                troubles.value = [];
                openLog(mendable);
              }}
            >
              <Icon name="edit" /> Mend it in the editor
            </button>
          )}
        </div>
      ))}
      {all.length > MOST_TROUBLES && (
        <p>And {plural(all.length - MOST_TROUBLES, "more message")}.</p>
      )}
    </section>
  );
}

export function Games() {
  const [sheet, setSheet] = useState<"paste" | "new">();
  const close = () => setSheet(undefined);
  const all = games.value;
  if (route.value.path[1] === "all") return <ShareAll games={all} />;
  return (
    <Screen
      title="Games"
      lead="Open a game to watch and check it, or keep the log of one as you play."
    >
      <Troubles />
      <section class="opener" aria-label="Open a game">
        <FileButton primary multiple onFiles={openFiles}>
          Open files
        </FileButton>
        <button type="button" class="button" onClick={() => setSheet("paste")}>
          <Icon name="copy" /> Paste
        </button>
        <button type="button" class="button" onClick={() => setSheet("new")}>
          <Icon name="plus" /> New game
        </button>
        <p class="quiet small">
          Logs, DuneBot archives or snapshots, and Quintine saves, one or many. You can also drop
          them anywhere.
        </p>
      </section>
      {all.length > 0 && (
        <section class="stack">
          <div class="row spread">
            <h2>On this device</h2>
            {all.length > 1 && (
              <a class="button plain" href={href("games/all")}>
                All {all.length.toLocaleString("en")} games <Icon name="next" />
              </a>
            )}
          </div>
          <GameList />
        </section>
      )}
      <section class="stack">
        <h2>Examples</h2>
        <div class="tiles examples">
          {EXAMPLES.map(({ name, about, log }) => (
            <button
              type="button"
              class="card tile"
              key={name}
              onClick={() => openLog({ log }, "watch")}
            >
              <span>
                <b>{name}</b>
                <span class="quiet small">{about}</span>
              </span>
              <Icon name="next" />
            </button>
          ))}
        </div>
      </section>
      <p>
        <a class="button" href={href("verify")}>
          <Icon name="seal" /> Verify a manifest
        </a>
      </p>
      {sheet === "paste" && <PasteSheet onClose={close} />}
      {sheet === "new" && <NewGameSheet onClose={close} />}
    </Screen>
  );
}
