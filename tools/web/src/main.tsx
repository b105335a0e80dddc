import "./ui/base.css";
import "./ui/controls.css";
import "./app/app.css";
import { render } from "preact";
import { App } from "./app/App";
import { loadGames } from "./app/games";
import { complain } from "./app/notices";
import { loadVocabulary } from "./library/vocabulary";
import { acceptArrivals } from "./open/arrivals";

const root = document.getElementById("app") as HTMLElement;

async function start() {
  await Promise.all([loadVocabulary(), loadGames()]);
  addEventListener("unhandledrejection", (event) => complain(event.reason));
  await acceptArrivals();
  render(<App />, root);
  performance.mark("ready");
}

start().catch((cause) =>
  render(
    <p class="banner" role="alert">
      dunelog cannot start here ({String(cause)}). It needs a browser from 2023 or later, with
      WebAssembly allowed.
    </p>,
    root,
  ),
);
