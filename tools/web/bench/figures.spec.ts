// The page's figures against their targets. A miss fails, so no test suite runs this.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import {
  expect,
  inRepository,
  linkTo,
  native,
  nativeRows,
  tab,
  test,
  typeAtEnd,
  visit,
} from "../tests/support";

const RUNS = 9;
const COPIES = 20;

async function sample(measure: (run: number) => Promise<number> | number): Promise<number[]> {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure(run));
  return times.sort((a, b) => a - b);
}

const median = (sorted: number[]) => sorted[RUNS >> 1] ?? Number.NaN;
const spread = (sorted: number[]) =>
  `${median(sorted).toFixed(0)} ms (${sorted[0]?.toFixed(0)} to ${sorted.at(-1)?.toFixed(0)})`;

test("size: at most 2 MB", () => {
  const { size } = statSync(inRepository("build-page/dunelog.html"));
  console.log(`size: ${(size / 1e6).toFixed(2)} MB`);
  expect(size).toBeLessThanOrEqual(2e6);
});

test("ready: within a second", async ({ browser }) => {
  const times = await sample(async () => {
    const page = await browser.newPage(); // in a context of its own, so nothing is cached
    await visit(page);
    const time = await page.evaluate(() => performance.getEntriesByName("ready")[0]?.startTime);
    await page.close();
    return time ?? Number.NaN;
  });
  console.log(`ready: ${spread(times)}`);
  expect(median(times)).toBeLessThanOrEqual(1000);
});

test("an edit to a game of 600 events: within 100 ms", async ({ page }) => {
  const log = readFileSync(inRepository("tools/web/src/open/whole-game.dune"), "utf8");
  await visit(page, linkTo(log.replace(/^end\b.*\n/m, "")));
  await tab(page, "Log");
  await expect(page.getByText(/ 6\d\d events/)).toBeVisible();
  const purse = page.locator(".log .factions tr", { hasText: "Guild" }).locator(".count").last();
  const times = await sample(async () => {
    // From the input to the frame in which both the purse and the count of events are new.
    const watching = await purse.evaluateHandle((cell) => ({
      time: new Promise<number>((done) => {
        const parts = [cell, document.querySelector(".titles p") as Element];
        const before = parts.map((part) => part.textContent);
        let start = Number.NaN;
        const begin = (event: Event) => {
          start = event.timeStamp;
        };
        addEventListener("beforeinput", begin, { capture: true, once: true });
        const observer = new MutationObserver(() => {
          if (parts.some((part, index) => part.textContent === before[index])) return;
          observer.disconnect();
          requestAnimationFrame(() => done(performance.now() - start));
        });
        observer.observe(document.body, { subtree: true, characterData: true });
      }),
    }));
    await typeAtEnd(page, "payment bank guild 1\n");
    return watching.evaluate(({ time }) => time);
  });
  expect(times.every(Number.isFinite)).toBe(true);
  console.log(`edit: ${spread(times)}`);
  expect(median(times)).toBeLessThanOrEqual(100);
});

function manyGames() {
  const folder = inRepository("corpus/agreed");
  const games = readdirSync(folder)
    .map((name) => readFileSync(`${folder}/${name}`, "utf8"))
    .join("");
  return Array.from({ length: COPIES }, (_, copy) =>
    games.replaceAll('"id":"', `"id":"c${copy}-`),
  ).join("");
}

async function raceNative(page: Page, archive: string) {
  const file = test.info().outputPath("archive");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, archive);

  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      Object.assign(globalThis, { worker: this });
      post.call(this, message);
    };
  });
  await visit(page, "#/about");
  const data = await page.evaluateHandle((text) => new TextEncoder().encode(text), archive);
  const wanted = nativeRows(["games", file]);
  const nativeTimes: number[] = [];
  const times = await sample(async () => {
    const start = performance.now();
    native(["audit", file, "--jobs", "1", "--format", "jsonl"]);
    nativeTimes.push(performance.now() - start);
    const audited = await data.evaluate(
      (data) =>
        new Promise<{ time: number; games: number }>((done) => {
          const { worker } = globalThis as unknown as { worker: Worker };
          const start = performance.now();
          worker.onmessage = ({ data: { answer } }) =>
            answer && done({ time: performance.now() - start, games: answer.counts.games });
          worker.postMessage({
            operation: "audit",
            call: { targets: [{ name: "archive", data }] },
          });
        }),
    );
    expect(audited.games).toBe(wanted.length);
    return audited.time;
  });
  const events = wanted.reduce((sum, game) => sum + game.events, 0);
  const share = median(nativeTimes.sort((a, b) => a - b)) / median(times);
  console.log(
    `audit of ${events} events: ${spread(times)}, native ${spread(nativeTimes)}; ${share.toFixed(2)} of its rate`,
  );
  expect(share).toBeGreaterThanOrEqual(1 / 3);
}

test("audit of JSON Lines: a third of the native rate", ({ page }) =>
  raceNative(page, manyGames()));

test("audit of the notation: a third of the native rate", ({ page }) =>
  raceNative(page, native(["export", "-", "--format", "dune"], manyGames())));
