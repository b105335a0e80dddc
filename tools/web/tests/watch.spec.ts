import { readFileSync } from "node:fs";
import {
  button,
  DISPUTE,
  expect,
  expectSound,
  inRepository,
  linkTo,
  nativeRows,
  tab,
  test,
  visit,
} from "./support";

const WHOLE = "tools/web/src/open/whole-game.dune";

test("stepping shows the table as it stood, and Back and reload keep the place", async ({
  page,
}) => {
  await visit(page, linkTo(DISPUTE));
  const caladan = page.getByRole("button", { name: /^\d+ Caladan/ });
  await expect(caladan).toContainText(/2Caladan.*Occupied by Harkonnen/);
  const story = nativeRows(["replay", "-", "--turn", "4"], DISPUTE).filter(
    ({ kind }) => kind !== "phase",
  );
  await expect(
    page.getByRole("region", { name: "The turn retold" }).getByRole("listitem"),
  ).toContainText(story.map(({ text }) => text));
  await expectSound(page, "watch-dispute");
  await button(page, "Previous turn").click();
  await expect(caladan).toContainText(/^0Caladan.*Occupied by Harkonnen/);
  await page.getByRole("slider").fill("2");
  await expect(caladan).toContainText(/^4Caladan.*Harkonnen 6/);
  await expect(caladan).not.toContainText("Occupied");
  await button(page, "Previous event").click();
  await expect(caladan).not.toContainText("Harkonnen");
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/at=2$/);
  await page.reload();
  await expect(page.getByRole("slider")).toHaveValue("2");
  await tab(page, "Findings");
  await page.goBack();
  await expect(page.getByRole("slider")).toHaveValue("2");
  await page.goForward();
  await expect(page.getByRole("status")).toContainText("3 faults");

  await page.goBack();
  await caladan.click();
  await expect(page.getByRole("dialog")).toContainText("for occupying Caladan");
  await expectSound(page, "world");
});

test("a mark on the timeline explains itself", async ({ page }) => {
  await visit(page, linkTo(DISPUTE));
  await page.getByRole("button", { name: "Illegal at event 8" }).click();
  const sheet = page.getByRole("dialog");
  const told = nativeRows(["explain", "-", "8"], DISPUTE);
  for (const row of told.filter(({ kind }) => kind !== "ruleset")) {
    await expect(sheet).toContainText(row.text.replaceAll("`", ""));
    await expect(sheet).toContainText(row.authority ?? "");
  }
  await expect(sheet).toContainText("The rulesets disagree");
  await expectSound(page, "why");
  await button(sheet, "Next").click();
  await expect(sheet).toContainText("The log pays Atreides 2");
  await page.goBack();
  await expect(sheet).toBeHidden();
});

test("the findings follow the ruleset", async ({ page }) => {
  await visit(page, linkTo(DISPUTE));
  await tab(page, "Findings");
  const messages = (...more: string[]) =>
    nativeRows(["audit", "-", ...more], DISPUTE).map((row) => row.message);
  await expect(page.locator(".marks li")).toContainText(messages());
  await expectSound(page, "findings");
  await page.getByLabel("Judge it by").selectOption("treachery-online");
  await expect(page.getByRole("status")).toContainText("1 fault");
  await expect(page.locator(".marks li")).toContainText(messages("--rules", "treachery-online"));
});

test("a whole game has the native program's map, Tanks and purses", async ({ page }) => {
  await visit(page, linkTo(readFileSync(inRepository(WHOLE))));
  await page.getByRole("slider").fill("450");
  const shown = (view: string) => nativeRows(["show", view, WHOLE, "--at", "450"]);
  const tanks = shown("board").filter((row) => row.place === "tanks");
  for (const { faction, spice } of shown("purses")) {
    const cells = page.getByRole("row", { name: faction }).getByRole("cell");
    const { normal = 0, elite = 0 } = tanks.find((row) => row.faction === faction) ?? {};
    await expect(cells).toHaveText([
      elite ? `${normal ? `${normal}+` : ""}${elite}★` : `${normal}`,
      new RegExp(`(^| )${spice}$`),
    ]);
  }
  const sited = shown("map").filter((row) => row.sector || row.territory === "polar_sink");
  await expect(page.locator(".token")).toHaveText(
    sited.map((row) => `${row.faction ? row.normal + row.elite : row.spice}`),
  );
  await expect(page.getByRole("region", { name: "Arrakis" })).toContainText("Storm in sector");
  await page.getByRole("slider").fill("360");
  const fought = nativeRows(["show", "battles", WHOLE, "--turn", "3"]);
  await expect(page.getByRole("region", { name: "Battles" }).getByRole("button")).toHaveText(
    fought.map(
      (row) =>
        new RegExp(
          `won by ${row.winner}.* ${row.aggressor_total ?? ""}\\D* ${row.defender_total ?? ""}$`,
          "i",
        ),
    ),
  );
  await expectSound(page, "watch");

  await page
    .getByRole("button", { name: /^Not checked at event/ })
    .first()
    .click();
  await expect(page.getByRole("dialog")).toContainText(
    nativeRows(["show", "unchecked", WHOLE])[0].needs,
  );
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await tab(page, "Findings");
  await expect(page.getByRole("heading", { name: "Not checked" })).toBeVisible();
  await expectSound(page, "findings-whole");
});
