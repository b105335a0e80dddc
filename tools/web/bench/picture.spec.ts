// Draws docs/page.png: four of the page's screens on a phone.
import type { Page } from "@playwright/test";
import { expect, inRepository, tab, test, visit } from "../tests/support";

async function example(page: Page, name: string) {
  await visit(page, "#/games");
  await page.getByRole("button", { name }).click();
}

const SCREENS: ((page: Page) => Promise<void>)[] = [
  (page) => visit(page),
  async (page) => {
    await visit(page, "#/ask/battle");
    await expect(page.getByRole("status")).toContainText("wins");
  },
  async (page) => {
    await example(page, "A whole game");
    await page.getByRole("slider").fill("450");
    await page.getByRole("slider").blur();
    await expect(page.getByText("Storm in sector")).toBeVisible();
  },
  async (page) => {
    await example(page, "A dispute");
    await tab(page, "Log");
    await expect(page.locator("[data-remark]")).toHaveCount(2);
  },
];

test("picture", async ({ browser, page: sheet }) => {
  const pictures = [];
  for (const [index, show] of SCREENS.entries()) {
    const page = await browser.newPage({
      viewport: { width: 360, height: 700 },
      colorScheme: index < 2 ? "light" : "dark",
    });
    await show(page);
    await page.mouse.move(0, 0);
    pictures.push(
      `<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`,
    );
  }
  await sheet.setContent(`<!doctype html><style>
    body { display: flex; gap: 16px; width: max-content; margin: 0 }
    img { border: 1px solid #8f8370; border-radius: 20px }
  </style>${pictures.join("")}`);
  await sheet
    .locator("body")
    .screenshot({ path: inRepository("docs/page.png"), omitBackground: true });
});
