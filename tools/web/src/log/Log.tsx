// Keeping a log: the editor, the forms that add to it, and the table as it last read.
import "./log.css";
import { isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { changeGame, type Game, games } from "../app/games";
import { complain } from "../app/notices";
import { useAnswer } from "../app/work";
import { audited, type Reading } from "../game/reading";
import { momentOf, Standing } from "../game/summary";
import type { Failure } from "../library/calls";
import { title } from "../library/vocabulary";
import { Icon } from "../ui/Icon";
import { toneOf, withoutPlace } from "../ui/verdicts";
import { Factions } from "../watch/Factions";
import { tableAt } from "../watch/Watch";
import { Worlds } from "../watch/Worlds";
import { EventSheet, withLine } from "./EventSheet";
import { follow, makeEditor, type Remark, showRemarks } from "./editor";
import { CorrectionPicker, TypePicker } from "./pickers";
import type { Values } from "./schema";

/** The findings of a text, or why it is no game. */
async function judge(text: string, game: Game): Promise<{ failure?: Failure; remarks: Remark[] }> {
  const audit = await audited({ ...game, log: text });
  const several = {
    message: "this is more than one game; open the others from Games",
    line: text.split("\n").length,
    column: 0,
  };
  const failure = audit.failure ?? (audit.counts.games === 1 ? undefined : several);
  if (failure) {
    const text = withoutPlace(failure.message.split("\n")[0] ?? "").replaceAll("`", "");
    return { failure, remarks: [{ ...failure, tone: "error", label: "Cannot be read", text }] };
  }
  return {
    remarks: audit.rows.map((row) => ({
      line: row.line ?? 1,
      column: 0,
      tone: toneOf(row.verdict) || "bad",
      label: title(row.verdict),
      text: row.message,
    })),
  };
}

/** An editor on the game's text. Each edit is judged and then kept, as the log or as a draft. */
function useEditor(game: Game, seated: readonly string[]) {
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [failure, setFailure] = useState<Failure>();
  const text = game.draft ?? game.log;
  const now = useRef({ game, seated, text, isEdited: false, isBusy: false }).current;
  Object.assign(now, { game, seated });

  /** With another tab's edit. It asks the store, as what was last drawn may be behind the typing. */
  const catchUp = (editor: EditorView) => {
    const stored = games.peek().find(({ key }) => key === game.key);
    const latest = stored?.draft ?? stored?.log ?? now.text;
    if (latest === now.text) return false;
    now.text = latest;
    follow(editor, latest);
    return true;
  };

  const check = async (editor: EditorView) => {
    if (now.isBusy) return;
    now.isBusy = true;
    for (let doc: unknown; doc !== editor.state.doc || catchUp(editor); ) {
      doc = editor.state.doc;
      const typed = `${doc}`;
      const keeps = now.isEdited;
      now.isEdited = false;
      const judged = await judge(typed, now.game).catch(complain);
      if (keeps) {
        now.text = typed;
        changeGame(
          now.game.key,
          judged && !judged.failure ? { log: typed, draft: undefined } : { draft: typed },
        );
      }
      setFailure(judged?.failure);
      if (doc === editor.state.doc) showRemarks(editor, judged?.remarks ?? []);
    }
    now.isBusy = false;
  };

  useLayoutEffect(() => {
    const editor = makeEditor(
      parent.current as Element,
      text,
      () => now.seated,
      () => {
        now.isEdited = true;
        void check(editor);
      },
    );
    setView(editor);
    void check(editor);
    return () => editor.destroy();
  }, []);

  useEffect(() => {
    if (view && !now.isBusy && catchUp(view)) void check(view);
  }, [text, view]);

  return { parent, view, failure };
}

export function Log({ game, reading }: { game: Game; reading?: Reading }) {
  const seated = reading?.row?.factions ?? [];
  const { parent, view, failure } = useEditor(game, seated);
  const [sheet, setSheet] = useState<"add" | "correct" | Values>();
  const table = useAnswer(() => tableAt(game), [game.log, game.rules, `${game.set}`]);
  const close = () => setSheet(undefined);

  const append = (line: string) => {
    close();
    const text = `${view?.state.doc}`;
    const longer = withLine(text, line);
    view?.dispatch({
      changes: { from: text.length, insert: longer.slice(text.length) },
      selection: { anchor: longer.length },
      annotations: isolateHistory.of("full"),
      scrollIntoView: true,
    });
  };
  const showFailure = () => {
    const doc = view?.state.doc;
    const anchor = doc?.line(Math.max(1, Math.min(doc.lines, failure?.line ?? 1))).to ?? 0;
    view?.dispatch({
      selection: { anchor },
      scrollIntoView: true,
    });
    view?.focus();
  };

  return (
    <div class="log">
      <section class="card editor" aria-label="Editor">
        <div class="row spread editor-state" role="status">
          <b>{reading?.row && momentOf(reading.row)}</b>
          {failure ? (
            <button type="button" class="badge bad" onClick={showFailure}>
              Mend line {Math.max(1, failure.line)}
            </button>
          ) : (
            reading && (
              <Standing counts={reading.audit.failure ? undefined : reading.audit.counts} />
            )
          )}
          {failure && (
            <span class="unseen">{withoutPlace(failure.message.split("\n")[0] ?? "")}</span>
          )}
        </div>
        <div class="editor-text" ref={parent} />
        <div class="editor-tools">
          <button
            type="button"
            class="button plain square"
            aria-label="Undo"
            title="Undo"
            disabled={!view || !undoDepth(view.state)}
            onClick={() => view && undo(view)}
          >
            <Icon name="undo" />
          </button>
          <button
            type="button"
            class="button plain square"
            aria-label="Redo"
            title="Redo"
            disabled={!view || !redoDepth(view.state)}
            onClick={() => view && redo(view)}
          >
            <Icon name="redo" />
          </button>
          <button
            type="button"
            class="button"
            disabled={!!failure || (reading?.events.length ?? 0) < 2}
            onClick={() => setSheet("correct")}
          >
            Correct
          </button>
          <button
            type="button"
            class="button primary"
            disabled={!!failure || !reading}
            onClick={() => setSheet("add")}
          >
            <Icon name="plus" /> Add event
          </button>
        </div>
      </section>
      {reading && table && (
        <div class="stack">
          <Worlds
            game={reading.game}
            worlds={table.worlds}
            board={table.board}
            turn={reading.row?.turn ?? 0}
          />
          <Factions factions={seated} board={table.board} purses={table.purses} />
        </div>
      )}
      {reading && sheet === "add" && (
        <TypePicker reading={reading} onPick={setSheet} onClose={close} />
      )}
      {reading && sheet === "correct" && (
        <CorrectionPicker reading={reading} onPick={setSheet} onClose={close} />
      )}
      {typeof sheet === "object" && (
        <EventSheet
          action="Add to the log"
          game={game}
          seated={seated}
          start={sheet}
          onAdd={append}
          onClose={close}
        />
      )}
    </div>
  );
}
