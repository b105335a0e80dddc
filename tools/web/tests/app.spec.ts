import { readFileSync } from "node:fs";
import {
  DISPUTE,
  expect,
  expectSound,
  inRepository,
  linkTo,
  saved,
  tab,
  test,
  visit,
} from "./support";

test("the page saves a copy of itself, which holds nothing of the user's", async ({ page }) => {
  await visit(page, linkTo(DISPUTE));
  await tab(page, "Log");
  await page.getByRole("link", { name: "About" }).click();
  const copy = await saved(page.getByRole("button", { name: "Save this page" }));
  expect(copy.name).toBe("dunelog.html");
  expect(copy.text === readFileSync(inRepository("build-page/dunelog.html"), "utf8")).toBe(true);
});

test("the page carries its licences, and remembers the theme", async ({ page }) => {
  await visit(page, "#/about");
  for (const name of ["yajl", "libcsv", "preact", "@noble/curves"]) {
    await expect(page.getByText(name, { exact: true })).toBeVisible();
  }
  await expectSound(page, "about");
  await page.getByText("preact", { exact: true }).click();
  await expect(page.locator("details[open]")).toContainText("MIT License");
  for (const theme of ["Dark", "Light"]) {
    await page.getByRole("radio", { name: theme }).check();
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("data-theme", theme.toLowerCase());
  }
});
