import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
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
  saved,
  tab,
  test,
  visit,
} from "./support";

const WITH_PURSE = `${DISPUTE}purse fremen 4321\n`;
const way = (page: Page, name: string) => page.getByRole("button", { name });
const logIn = (link: string) =>
  `${inflateRawSync(Buffer.from(link.match(/#log=([\w-]+)/)?.[1] ?? "", "base64url"))}`;

test("the link, the log and the report are the game's", async ({ page }) => {
  await visit(page, `${linkTo(DISPUTE)}&rules=publisher`);
  await tab(page, "Share");
  await expectSound(page, "share");
  await way(page, "Copy a link").click();
  await expect(page.getByRole("status")).toContainText("Copied");
  const link = await clipboard(page);
  expect(link).toMatch(/#log=[\w-]+&rules=publisher$/);
  expect(logIn(link)).toBe(DISPUTE);
  expect(await saved(way(page, "Save the log"))).toEqual({ name: "table7.dune", text: DISPUTE });
  expect((await saved(way(page, "Save as JSON Lines"))).text).toBe(
    native(["export", "-"], DISPUTE),
  );
  const report = await saved(way(page, "Save the report"));
  expect(report.name).toBe("table7.html");
  expect(report.text).toContain("publisher");
  expect(report.text).toContain("The log pays Atreides 2");

  await page.getByRole("link", { name: "All games" }).click();
  await page.keyboard.press("Control+V");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("table7");
});

test("posts for Discord are the native program's, in messages that it takes", async ({ page }) => {
  const log = `${DISPUTE}${'note "@everyone **look** at this"\n'.repeat(40)}`;
  await visit(page, linkTo(log));
  await tab(page, "Share");
  await way(page, "Copy the findings for Discord").click();
  await expect
    .poll(() => clipboard(page))
    .toBe(native(["audit", "-", "--format", "markdown"], log));
  await way(page, "Copy a turn for Discord").click();
  await expect(page.getByRole("dialog")).toContainText("A post of 2 messages");
  await expectSound(page, "post");
  const messages = [];
  for (const number of [1, 2]) {
    await button(page, `Copy message ${number}`).click();
    await expect(page.getByRole("dialog")).toContainText(`Message ${number} is copied`);
    messages.push(await clipboard(page));
    expect(messages.at(-1)?.length).toBeLessThanOrEqual(2000);
  }
  expect(messages.join("")).toBe(
    native(["replay", "-", "--turn", "4", "--format", "markdown"], log),
  );
  expect(messages.join("")).not.toContain("@everyone");
  await button(page, "Done").click();
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("no purse leaves without the user's word", async ({ page }) => {
  await visit(page, linkTo(WITH_PURSE));
  await tab(page, "Share");
  for (const [answer, holds] of [
    ["Leave them out", false],
    ["Include them", true],
  ] as const) {
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await way(page, "Copy a link").click();
    await expect(page.getByRole("dialog")).toContainText("Include the purses?");
    if (!holds) await expectSound(page, "purses");
    expect(await clipboard(page)).toBe("");
    await button(page, answer).click();
    await expect.poll(() => clipboard(page)).toContain("#log=");
    expect(logIn(await clipboard(page)).includes("4321")).toBe(holds);
    for (const name of ["Save the log", "Save as JSON Lines", "Save the report"]) {
      await way(page, name).click();
      const { text } = await saved(button(page, answer));
      expect([text.includes("table7"), text.includes("4321")], name).toEqual([true, holds]);
    }
  }

  await visit(page, linkTo(DISPUTE.replace("table7", "table8")));
  await page.getByRole("link", { name: "All games" }).click();
  await page.getByRole("link", { name: "All 2 games" }).click();
  await expectSound(page, "all-games");
  await way(page, "Save the logs").click();
  const { text } = await saved(button(page, "Leave them out"));
  expect(text).not.toContain("4321");
  expect(native(["games", "-"], text)).toMatch(/table8.*table7/s);
});

test("a manifest and its seal are verified", async ({ page }) => {
  const fixture = (name: string) =>
    readFileSync(inRepository(`tests/fixtures/manifest/${name}`), "utf8");
  const choose = (slot: string, name: string, text = fixture(name)) =>
    page
      .getByLabel(`Choose ${slot}`)
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const expectOutcome = async (...texts: (string | RegExp)[]) => {
    await expect(page.getByRole("status")).toBeHidden();
    await button(page, "Verify").click();
    for (const text of texts) await expect(page.getByRole("status")).toContainText(text);
  };
  await visit(page, "#/games");
  await page.getByRole("link", { name: "Verify a manifest" }).click();
  await choose("Manifest", "version-1-sealed.manifest");
  await choose("Logs", "games.dune");
  await expectOutcome("The games match", "2 verified", "nothing shows who made it");
  await choose("Public key", "public.pem");
  await expectOutcome("Its seal holds");
  await expectSound(page, "verify");

  await choose(
    "Logs",
    "edited.dune",
    fixture("games.dune").replace(/^phase .*\n/m, "note altered\n$&"),
  );
  await expectOutcome("do not match", "the log was altered");
  const stranger = generateKeyPairSync("ed25519").publicKey.export({ type: "spki", format: "pem" });
  await choose("Public key", "stranger.pem", `${stranger}`);
  await expectOutcome("Not verified", /key/);
  await choose("Public key", "letter.txt", "Dear judge");
  await expectOutcome("letter.txt: expected an Ed25519 public key");
  await choose("Public key", "public.pem");
  await choose(
    "Manifest",
    "forged.manifest",
    fixture("version-1-sealed.manifest").replace('"signature":"2', '"signature":"3'),
  );
  await expectOutcome("Not verified", /seal/);
});
