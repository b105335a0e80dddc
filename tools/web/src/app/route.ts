// Where the user is, kept in the address's fragment so that back and forward work.
import { signal } from "@preact/signals";

export interface Route {
  /** `#/game/k3/watch?at=12` has the path game, k3, watch. */
  path: string[];
  query: URLSearchParams;
}

type Query = Record<string, string | number | undefined>;

function parse(hash: string): Route {
  const [path = "", query] = hash.startsWith("#/") ? hash.split("?") : [];
  return { path: path.split("/").slice(1).filter(Boolean), query: new URLSearchParams(query) };
}

export const route = signal(parse(location.hash));

addEventListener("hashchange", () => {
  route.value = parse(location.hash);
});

export function href(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, `${value}`]],
  );
  return `#/${path}${pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ""}`;
}

let settling: ReturnType<typeof setTimeout> | undefined;
let settle = () => {};

export function go(path: string, query?: Query) {
  settle();
  location.hash = href(path, query);
}

/** Without a step for Back to undo. Browsers ration these, so a run of them is written once. */
export function replace(path: string, query?: Query) {
  const [from, to] = [location.hash, href(path, query)];
  clearTimeout(settling);
  settle = () => {
    if (location.hash === from) history.replaceState(null, "", to);
    settle = () => {};
  };
  if (parse(from).path.join("/") === path) settling = setTimeout(() => settle(), 150);
  else settle();
  route.value = parse(to);
}
