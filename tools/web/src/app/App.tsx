// The frame around every screen: the bars, warnings, notices and progress.
import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { Ask } from "../ask/Ask";
import { GameScreen } from "../game/GameScreen";
import { Games } from "../open/Games";
import { Rules } from "../rules/Rules";
import { LongPost } from "../share/discord";
import { Verify } from "../share/Verify";
import { Icon, type IconName, Logo } from "../ui/Icon";
import { Screen } from "../ui/Screen";
import { About } from "./About";
import { storageRefused } from "./kept";
import { dismiss, notices } from "./notices";
import { href, route } from "./route";
import { underWay } from "./work";

const TABS: { path: string; label: string; icon: IconName }[] = [
  { path: "", label: "Ask", icon: "ask" },
  { path: "games", label: "Games", icon: "games" },
  { path: "rules", label: "Rules", icon: "rules" },
  { path: "about", label: "About", icon: "about" },
];

/** By the first part of the path: the screen, and the tab that it lies under. */
const SCREENS = new Map<string, [ComponentType, string]>([
  ["", [Ask, ""]],
  ["ask", [Ask, ""]],
  ["games", [Games, "games"]],
  ["game", [GameScreen, "games"]],
  ["verify", [Verify, "games"]],
  ["rules", [Rules, "rules"]],
  ["about", [About, "about"]],
]);

function Lost({ cause }: { cause?: unknown }) {
  return (
    <Screen title={cause ? "Something went wrong" : "Nothing is here"}>
      {cause ? <p>This screen failed ({String(cause)}). Your games are untouched.</p> : null}
      <p>
        <a class="button" href={href("games")}>
          Go to your games
        </a>
      </p>
    </Screen>
  );
}

function Guarded({ Shown }: { Shown: ComponentType }) {
  const [cause, forget] = useErrorBoundary();
  useEffect(() => (cause ? forget() : undefined), [route.value]);
  return cause ? <Lost cause={cause} /> : <Shown />;
}

function Overlays() {
  return (
    <div class="overlays" aria-live="polite">
      {underWay.value.map((work) => (
        <div class="notice working" key={work.stop}>
          <div>
            {work.label}
            <span aria-hidden="true">
              {work.done > 0 && ` · ${work.done}${work.total ? ` of ${work.total}` : ""}`}
            </span>
            {work.total ? (
              <progress aria-label={work.label} value={work.done} max={work.total} />
            ) : (
              <progress aria-label={work.label} />
            )}
          </div>
          <button type="button" onClick={work.stop}>
            Stop
          </button>
        </div>
      ))}
      {notices.value.map((notice) => (
        <div
          class={notice.bad ? "notice bad" : "notice"}
          role={notice.bad ? "alert" : "status"}
          key={notice}
        >
          <p>{notice.text}</p>
          {notice.action && (
            <button
              type="button"
              onClick={() => {
                dismiss(notice);
                notice.action?.act();
              }}
            >
              {notice.action.label}
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            <Icon name="close" />
          </button>
        </div>
      ))}
    </div>
  );
}

export function App() {
  const { path } = route.value;
  const [Shown, tab] = SCREENS.get(path[0] ?? "") ?? [Lost as ComponentType];
  const main = useRef<HTMLElement>(null);
  const place = path.join("/");
  const first = useRef(place);
  useEffect(() => {
    if (first.current === place) return;
    first.current = place;
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement))
      main.current?.focus({ preventScroll: true });
  }, [place]);
  return (
    <>
      <header class="top">
        <a class="brand" href={href("")}>
          <Logo /> dunelog
        </a>
        <nav aria-label="Sections">
          {TABS.map((item) => (
            <a
              key={item.path}
              href={href(item.path)}
              aria-current={item.path === tab ? "page" : undefined}
            >
              <Icon name={item.icon} />
              {item.label}
            </a>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        {storageRefused.value && (
          <p class="banner" role="alert">
            This browser will not keep your work. Save each log as a file before you close the page.
          </p>
        )}
        <Guarded Shown={Shown} />
      </main>
      <LongPost />
      <Overlays />
    </>
  );
}
