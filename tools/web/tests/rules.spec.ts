import { readdirSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  button,
  clipboard,
  DISPUTE,
  expect,
  expectSound,
  inRepository,
  linkTo,
  native,
  nativeRows,
  saved,
  tab,
  test,
  visit,
} from "./support";

const GAMES = readdirSync(inRepository("corpus/agreed"))
  .slice(0, 8)
  .map((name) => inRepository(`corpus/agreed/${name}`));

const answerOf = (page: Page) =>
  page.getByRole("region", { name: "The answer" }).getByRole("status");
const section = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name }).click();
const load = (page: Page, name: string, text: string) =>
  page
    .getByLabel("Load a file")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a changed answer shows the native program's diff and figures", async ({ page }) => {
  await visit(page, "#/games");
  await page.getByLabel("Open files").setInputFiles(GAMES);
  await expect(page.getByRole("link", { name: "All 8 games" })).toBeVisible();
  await section(page, "Rules");
  await page.getByRole("radio", { name: "treachery-online" }).check();
  await expect(answerOf(page)).toHaveText("These rules change none of your 8 games.");
  await page.getByLabel("Find a question").fill("caladan pay");
  await page.getByLabel("What does Caladan pay its occupier?", { exact: true }).fill("5");
  await page.getByLabel("Find a question").fill("");
  await page.getByRole("region", { name: "Answers" }).getByText("Revival", { exact: true }).click();
  await page.getByRole("radio", { name: "To the free rate" }).check();

  const file = await saved(button(page, "Save as a file"));
  expect(file.text).toBe(
    "extends = treachery-online\nrevival.low_limit = free-rate\nworld.caladan.spice = 5\n",
  );
  const house = test.info().outputPath(file.name);
  writeFileSync(house, file.text);
  await page.reload();
  const diff = nativeRows(["diff", ...GAMES, "--to", house, "--summary"]);
  const of = (item: string) => diff.filter((row) => row.item === item);
  await expect(answerOf(page)).toHaveText(
    `These rules change ${of("total")[0].count} of your 8 games.`,
  );
  const changes = page.getByRole("region", { name: "What changes" });
  expect(of("spice").length).toBeGreaterThan(1);
  await expect(changes.locator(".net b")).toHaveText(
    of("spice").map(({ net }) => (net > 0 ? `+${net}` : `${net}`.replace("-", "−"))),
  );
  await expect(changes).toContainText(of("play")[0].text);
  await expect(changes).toContainText("Was: By 1, while any of the faction's worlds is Low");

  const league = page.getByRole("region", { name: "The league" });
  const cells = (column: number) => league.locator(`td:nth-of-type(${column})`);
  const figures = (by: string, column: string) =>
    nativeRows(["stats", ...GAMES, "--rules", house, "--by", by]).map(
      (row) => new RegExp(`^${row[column]}\\+?$`),
    );
  await expect(cells(2)).toHaveText(figures("faction", "wins"));
  await expect(cells(3)).toHaveText(figures("faction", "income"));
  await expectSound(page, "rules");
  await league.getByRole("radio", { name: "World" }).check();
  await expect(cells(4)).toHaveText(figures("world", "income"));
  await button(page, "Copy the figures for Discord").click();
  await button(page, "Leave them out").click(); // Bene Gesserit's claims of charity show a purse
  const post = native([
    "stats",
    ...GAMES,
    "--rules",
    house,
    "--by",
    "world",
    "--format",
    "markdown",
  ]);
  if (post.length > 2000) await button(page, "Copy it all at once").click();
  await expect.poll(() => clipboard(page)).toBe(post.replace(/\n8 games\.\n$/, ""));

  await changes.getByRole("listitem").getByRole("button").first().click();
  await expect(page.getByRole("dialog")).toContainText("Richese: now illegal");
  await expectSound(page, "rules-game");
  await page.getByRole("link", { name: "Watch this game" }).click();
  await expect(page.getByRole("region", { name: "Timeline" })).toBeVisible();
});

test("a ruleset file loads, a bad one changes nothing, and the questions use it", async ({
  page,
}) => {
  await visit(page, "#/rules");
  await expectSound(page, "rules-empty");
  await load(
    page,
    "liga é.ini",
    "\ufeffextends = Publisher\r\n[revival]\r\nfree_rate.fremen = 5 ; ours\r\n",
  );
  await expect(page.getByRole("radio", { name: "publisher" })).toBeChecked();
  await load(page, "typo.ini", "[revival]\nlow_limt = plus-one\n");
  await expect(page.getByRole("alert")).toContainText("typo.ini:2: unknown question");
  await button(page.getByRole("alert"), "Dismiss").click();
  await button(page, "Clear changes").click();
  await expect(page.getByText("1 changed")).toBeHidden();
  await button(page, "Undo").click();
  await expect(page.getByText("1 changed")).toBeVisible();
  await button(page, "Use the examples").click();
  await expect(answerOf(page)).toContainText("of your 4 games");
  await button(page, "Copy the changes for Discord").click();
  await expect(page.getByRole("dialog", { name: "Include the purses?" })).toBeVisible();

  await visit(page, "#/ask/revive");
  await page.getByText("Your table").click();
  await page.getByLabel("Ruleset").selectOption({ label: "Yours, from Rules" });
  await expect(answerOf(page)).toHaveText("Fremen may revive 6, all free.");
});

test("a game is judged by the user's answers, and its link carries them", async ({ page }) => {
  const set = ["--rules", "publisher", "--set", "world.caladan.spice=5"];
  const messages = nativeRows(["audit", "-", ...set], DISPUTE).map((row) => row.message);
  expect(messages.join()).toContain("5 is owed");
  await visit(page, "#/rules");
  await page.getByRole("radio", { name: "publisher" }).check();
  await page.getByLabel("Find a question").fill("caladan pay");
  await page.getByLabel("What does Caladan pay its occupier?", { exact: true }).fill("5");
  await visit(page, linkTo(DISPUTE));
  await tab(page, "Findings");
  await page.getByLabel("Judge it by").selectOption({ label: "Yours, from Rules" });
  await expect(page.locator(".marks li")).toContainText(messages);
  await tab(page, "Share");
  await page.getByRole("button", { name: "Copy a link" }).click();
  await expect(page.getByText("Copied the link")).toBeVisible();
  const { hash } = new URL(await clipboard(page));
  expect(hash).toMatch(/&rules=publisher&set=world\.caladan\.spice%3D5$/);

  const report = await saved(page.getByRole("button", { name: "Save the report" }));
  expect(report.text.includes("5 is owed")).toBe(true);

  await page.getByRole("button", { name: "Remove from this device" }).click();
  await section(page, "Rules");
  await button(page, "Clear changes").click();
  await visit(page, hash);
  await expect(page.getByText("publisher with 1 change")).toBeVisible();
  await tab(page, "Findings");
  await expect(page.locator(".marks li")).toContainText(messages);
  await expectSound(page, "findings-house");
});
