import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  button,
  DISPUTE,
  expect,
  expectSound,
  inRepository,
  listed,
  native,
  saved,
  tab,
  test,
  visit,
} from "./support";

const file = (name: string, bytes: string | Buffer) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(bytes),
});
const fixture = (path: string) =>
  file(path.replace(/.*\//, ""), readFileSync(inRepository(`tests/fixtures/${path}`)));
const named = (id: string) => DISPUTE.replace("table7", id);
const picker = (page: Page) => page.getByLabel("Open files");
const heading = (page: Page) => page.getByRole("heading", { level: 1 });

test("files of every format open together, and a bad one is named", async ({ page }) => {
  await visit(page, "#/games");
  await expectSound(page, "games-empty");
  await picker(page).setInputFiles([
    file("沙丘沙丘沙丘沙丘沙丘沙丘沙丘沙丘.dune.gz", gzipSync(named("zipped"))),
    file(
      "notepad.txt",
      Buffer.from(`\ufeff${named("wide").replaceAll("\n", "\r\n")}# é 沙 🪱`, "utf16le"),
    ),
    file("two.jsonl", native(["export", "-"], named("one") + named("two"))),
    fixture("logs/every-event.msgpack"),
    fixture("quintine-save.json"),
    fixture("dunebot-archive.jsonl"),
    file("holiday.png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 1, 2, 3])),
    file("empty.dune", ""),
  ]);
  await expect(listed(page)).toHaveCount(7);
  await expect(
    listed(page)
      .filter({ hasText: /zipped|wide|one|two/ })
      .filter({ hasText: "3 faults" }),
  ).toHaveCount(4);
  await expect(page.locator(".refusal")).toHaveText([/holiday\.png/, /empty\.dune/]);
  await expectSound(page, "games");
  await page.getByRole("searchbox").fill("zipped");
  await expect(listed(page)).toHaveCount(1);
});

test("an archive is read whole", async ({ page }) => {
  const archive = "tests/fixtures/dunebot-archive.jsonl";
  await visit(page, "#/games");
  await picker(page).setInputFiles(inRepository(archive));
  await tab(page, "Share");
  await page.getByRole("button", { name: "Save the log" }).click();
  const { text } = await saved(button(page, "Include them"));
  expect(text).toBe(native(["export", archive, "--whole", "--format", "dune"]));
});

test("snapshots that are chosen together are one game", async ({ page }) => {
  const folder = inRepository("tests/fixtures/dunebot-snapshots");
  await visit(page, "#/games");
  await picker(page).setInputFiles(
    readdirSync(folder)
      .reverse()
      .map((name) => `${folder}/${name}`),
  );
  await tab(page, "Share");
  await page.getByRole("button", { name: "Save the log" }).click();
  const { text } = await saved(button(page, "Include them"));
  expect(text).toBe(native(["export", folder, "--whole", "--format", "dune"]));
});

test("among snapshots, another game opens and a stray JSON file is named", async ({ page }) => {
  await visit(page, "#/games");
  await picker(page).setInputFiles([
    fixture("dunebot-snapshots/1.json"),
    file("settings.json", '{"volume": 11}'),
    fixture("quintine-save.json"),
    fixture("dunebot-snapshots/2.json"),
  ]);
  await expect(listed(page)).toHaveCount(2);
  await expect(page.locator(".refusal")).toHaveText([/^settings\.json/]);
});

test("a game opens by paste, by drop and from the examples", async ({ page }) => {
  await visit(page, "#/games");
  await button(page, "Paste").click();
  await page.getByRole("textbox").fill(named("boxed"));
  await expectSound(page, "paste");
  await button(page, "Open").click();
  await expect(heading(page)).toHaveText("boxed");

  await page.evaluate((text) => navigator.clipboard.writeText(text), named("pasted"));
  await page.keyboard.press("Control+V");
  await expect(heading(page)).toHaveText("pasted");

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.dune"));
    return transfer;
  }, named("dropped"));
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(heading(page)).toHaveText("dropped");

  for (const [example, id] of [
    ["A dispute", "table7"],
    ["A first turn", "first-turn"],
    ["A turn with a battle", "table"],
    ["A whole game", "table-20"],
  ]) {
    await page.getByRole("link", { name: "All games" }).click();
    await page.getByRole("button", { name: example }).click();
    await expect(heading(page)).toHaveText(id ?? "");
    await expect(page.getByRole("slider")).toBeVisible();
  }
});

test("a typed log with a slip can be mended", async ({ page }) => {
  await visit(page, "#/games");
  await picker(page).setInputFiles(
    file("slip.dune", DISPUTE.replace("effect recruits", "effect recriuts")),
  );
  await expect(page.getByRole("alert")).toContainText("slip.dune:8:8: unknown effect recriuts");
  await button(page, "Mend it in the editor").click();
  await expect(button(page, "Mend line 8")).toBeVisible();
  await expect(page.getByRole("textbox")).toContainText("the Atreides' claim");
});

test("long work shows its progress, and a stop changes nothing", async ({ page }) => {
  const folder = inRepository("corpus/agreed");
  const files = readdirSync(folder).map((name) => `${folder}/${name}`);
  // The third file is never read to its end, however quick the machine is.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    let exports = 0;
    Worker.prototype.postMessage = function (message) {
      if (message.operation !== "export" || ++exports !== 3) post.call(this, message);
    };
  });
  await visit(page, "#/games");
  await picker(page).setInputFiles(files);
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", "2");
  await expectSound(page, "working");
  await button(page, "Stop").click();
  await expect(page.getByRole("status")).toContainText("Stopped");
  await expect(listed(page)).toHaveCount(0);

  await picker(page).setInputFiles(files);
  await page.getByRole("searchbox").fill("no such game");
  await expect(page.getByText("No game matches.")).toBeVisible();
  await page.getByRole("searchbox").fill("treachery");
  await button(page, "Show more").click();
  await expect(listed(page)).toHaveCount(files.length);
});

test("a crash in the module is told, and the page goes on", async ({ page }) => {
  // A real trap: that call hands the module an address outside its memory.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      const isDoomed = message.call?.targets?.[0]?.name === "doomed.dune";
      post.call(this, isDoomed ? { operation: "rules_show", call: { argument: -16 } } : message);
    };
  });
  await visit(page, "#/games");
  await picker(page).setInputFiles([
    file("doomed.dune", DISPUTE),
    file("next.dune", named("next")),
  ]);
  await expect(page.getByRole("alert")).toContainText(
    /doomed\.dune: dunelog crashed on that \(memory access out of bounds\)/,
  );
  await expect(listed(page)).toHaveText([/next.*3 faults/]);
});

test("a log's text stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  await visit(page, "#/games");
  await picker(page).setInputFiles(
    file(
      "odd.dune",
      `game odd basic atreides,guild title="${markup}"\nnote "${markup.repeat(9)}"\n`,
    ),
  );
  await expect(heading(page)).toHaveText(markup);
  await expect(page.getByRole("region", { name: "The turn retold" })).toContainText(markup);
  await expectSound(page, "markup");
  await tab(page, "Log");
  await expect(page.getByRole("textbox")).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});
