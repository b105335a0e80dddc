import { expect, expectSound, test, visit } from "./support";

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
