// The audit: its verdict, each finding, and what was not checked.

import type { Game } from "../app/games";
import { OK } from "../library/calls";
import { title } from "../library/vocabulary";
import { Icon } from "../ui/Icon";
import { Paged } from "../ui/Paged";
import { Prose, plural } from "../ui/verdicts";
import { JudgeBy } from "./JudgeBy";
import type { Mark, Reading } from "./reading";
import { momentOf } from "./summary";
import { explain } from "./Why";

const PAGE_SIZE = 50;

const MarkButton = (mark: Mark) => (
  <button type="button" class="card tile" onClick={() => explain(mark.seq)}>
    <span>
      <span class="row small quiet">
        <span class={`badge ${mark.kind}`}>{title(mark.label)}</span> {momentOf(mark)}
      </span>
      <span>
        <Prose text={mark.text} />
      </span>
    </span>
    <Icon name="next" />
  </button>
);

function NotChecked({ marks }: { marks: readonly Mark[] }) {
  const groups = new Map<string, Mark[]>();
  for (const mark of marks) groups.get(mark.text)?.push(mark) ?? groups.set(mark.text, [mark]);
  return (
    <section class="card stack">
      <h2>Not checked</h2>
      <p class="quiet small">Neither a fault nor a pass: the log lacks what these checks need.</p>
      <ul class="skipped-list">
        {[...groups].map(([text, [first, ...more]]) => (
          <li key={text}>
            <button type="button" onClick={() => explain(first?.seq ?? 0)}>
              <span>
                <Prose text={text} />
              </span>{" "}
              <span class="badge">{plural(more.length + 1, "time")}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Findings({ game, reading }: { game: Game; reading: Reading }) {
  const { counts, problems, failure } = reading.audit;
  const skipped = reading.marks.filter(({ kind }) => kind === "skipped");
  const figures = [
    `${plural(counts.compared, "ruling")} compared`,
    counts.not_recorded > 0 && `${counts.not_recorded} not recorded`,
    counts.unresolved > 0 && `${counts.unresolved} unresolved`,
    skipped.length > 0 && `${skipped.length} not checked`,
  ];
  return (
    <div class="columns">
      <div class="stack">
        {!failure && (
          <div
            class={`conclusion ${counts.faults ? "bad" : counts.unresolved ? "doubt" : "good"}`}
            role="status"
          >
            <p class="sentence">
              {counts.faults ? plural(counts.faults, "fault") : "No fault in what was checked"}
            </p>
            <p>{figures.filter(Boolean).join(", ")}.</p>
          </div>
        )}
        <Paged
          class="stack marks"
          size={PAGE_SIZE}
          draw={MarkButton}
          items={reading.marks.filter(({ kind }) => kind !== "skipped")}
        />
        {problems
          .filter(({ status }) => status === OK)
          .map(({ message }) => (
            <p class="banner doubt" key={message}>
              <Prose text={message} />
            </p>
          ))}
      </div>
      <div class="stack">
        <div class="card stack judge">
          <JudgeBy game={game} own={reading.row?.rules} />
        </div>
        {skipped.length > 0 && <NotChecked marks={skipped} />}
      </div>
    </div>
  );
}
