// The page's figures against their targets. A miss fails, so no test suite runs this.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  expect,
  inRepository,
  linkTo,
  native,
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
  const times = await sample(async () => {
    // From the input until the table beside the editor shows the spice, which comes last.
    const watching = await page.evaluateHandle(() => ({
      time: new Promise<number>((done) => {
        let start = 0;
        addEventListener(
          "beforeinput",
          (event) => {
            start ||= event.timeStamp;
          },
          { capture: true, once: true },
        );
        new MutationObserver(() => done(performance.now() - start)).observe(
          document.querySelector(".factions") as Node,
          { subtree: true, characterData: true },
        );
      }),
    }));
    await typeAtEnd(page, "payment bank guild 1\n");
    return watching.evaluate(({ time }) => time);
  });
  console.log(`edit: ${spread(times)}`);
  expect(median(times)).toBeLessThanOrEqual(100);
});

test("audit: a third of the native rate", async ({ page }) => {
  const folder = inRepository("corpus/agreed");
  const games = readdirSync(folder)
    .map((name) => readFileSync(`${folder}/${name}`, "utf8"))
    .join("");
  const archive = Array.from({ length: COPIES }, (_, copy) =>
    games.replaceAll('"id":"', `"id":"c${copy}-`),
  ).join("");
  const file = test.info().outputPath("archive.jsonl");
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
  let events = 0;
  const nativeTimes: number[] = [];
  const times = await sample(async () => {
    const start = performance.now();
    native(["audit", file, "--jobs", "1", "--format", "jsonl"]);
    nativeTimes.push(performance.now() - start);
    const audited = await data.evaluate(
      (data) =>
        new Promise<{ time: number; events: number }>((done) => {
          const { worker } = globalThis as unknown as { worker: Worker };
          const start = performance.now();
          worker.onmessage = ({ data: { answer } }) =>
            answer && done({ time: performance.now() - start, events: answer.counts.events });
          worker.postMessage({
            operation: "audit",
            call: { targets: [{ name: "archive", data }] },
          });
        }),
    );
    events = audited.events;
    return audited.time;
  });
  expect(events).toBe(archive.split("\n").length - 1);
  const share = median(nativeTimes.sort((a, b) => a - b)) / median(times);
  console.log(
    `audit of ${events} events: ${spread(times)}, native ${spread(nativeTimes)}; ${share.toFixed(2)} of its rate`,
  );
  expect(share).toBeGreaterThanOrEqual(1 / 3);
});
