// What the tests share. Every test fails on a request, an uncaught error or a blocked resource.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";

export { expect };

export const inRepository = (path: string) => join(import.meta.dirname, "../../..", path);
export const PAGE = pathToFileURL(inRepository("build-page/dunelog.html")).href;
export const DISPUTE = readFileSync(inRepository("tools/examples/dispute.dune"), "utf8");

export const test = base.extend({
  context: async ({ context }, use) => {
    const offences: string[] = [];
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE) && !/^(blob|data):/.test(url)) offences.push(`request: ${url}`);
    });
    context.on("weberror", (error) => offences.push(`uncaught: ${error.error().stack}`));
    context.on("console", (message) => message.type() === "error" && offences.push(message.text()));
    await use(context);
    expect(offences).toEqual([]);
  },
});

export async function visit(page: Page, hash = "") {
  await page.goto(PAGE + hash);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
}

export const linkTo = (log: string | Buffer) => `#log=${deflateRawSync(log).toString("base64url")}`;

/** What the native program prints, run from the repository's root. */
export function native(words: string[], input?: string): string {
  const run = spawnSync(process.env.DUNELOG ?? "", words, {
    cwd: inRepository(""),
    input,
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  if (run.status !== 0 && run.status !== 1)
    throw new Error(`dunelog ${words[0]}: ${run.error ?? run.stderr}`);
  return run.stdout;
}

export const nativeRows = (words: string[], input?: string) =>
  native([...words, "--format", "jsonl"], input)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The name and text of the file that a tap on that saves. */
export async function saved(button: Locator) {
  const [file] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

/**
 * No serious finding of axe, and nothing wider than the window. With SHOTS set, it also writes
 * build-page/shots/NAME-WIDTH.png.
 */
export async function expectSound(page: Page, name: string) {
  if (process.env.SHOTS) {
    const path = inRepository(`build-page/shots/${name}-${test.info().project.name}.png`);
    await page.screenshot({ path, fullPage: process.env.SHOTS === "full" });
  }
  await page.evaluate(`globalThis.axe || ${axe.source.replace(/^\/\*[\s\S]*?\*\//, "").trim()}`);
  const findings = await page.evaluate(async () => {
    const checker = (globalThis as unknown as { axe: typeof axe }).axe;
    const { violations } = await checker.run({ resultTypes: ["violations"], preload: false });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
  });
  expect(findings, name).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow, `${name} is wider than the window`).toBeLessThanOrEqual(0);
}

export const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "This game" }).getByRole("link", { name }).click();

export const button = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true });

/** Every game that the list shows. */
export const listed = (page: Page) =>
  page.getByRole("list", { name: "Your games" }).getByRole("link");

/** Types at the end of the editor's text. */
export async function typeAtEnd(page: Page, text: string) {
  await page.getByRole("textbox", { name: "The log" }).press("Control+End");
  await page.keyboard.insertText(text);
}
