import type { Page } from "@playwright/test";
import { button, clipboard, expect, expectSound, native, saved, tab, test, visit } from "./support";

const answerOf = (page: Page) =>
  page.getByRole("region", { name: "The answer" }).getByRole("status");
const reasonsOf = (page: Page) => page.getByRole("region", { name: "The reasons" });
const pick = (page: Page, label: string, option: string) =>
  page.getByLabel(label, { exact: true }).selectOption({ label: option });
const fill = (page: Page, label: string, value: number) =>
  page.getByLabel(label, { exact: true }).fill(`${value}`);

async function ask(page: Page, question: string) {
  await visit(page);
  await page.getByRole("link", { name: question }).click();
  await expect(reasonsOf(page)).toBeVisible();
}

/** The log that the question opens as. */
async function logOf(page: Page) {
  await button(page, "Open as a log").click();
  await tab(page, "Share");
  return (await saved(page.getByRole("button", { name: "Save the log" }))).text;
}

test("how many may I revive", async ({ page }) => {
  await visit(page);
  await expectSound(page, "ask");
  await ask(page, "How many may I revive?");
  await expect(answerOf(page)).toHaveText("Fremen may revive 4, all free.");
  const more = button(page, "Normal at home: more");
  const before = await more.boundingBox();
  await more.click();
  await expect(answerOf(page)).toHaveText("Fremen may revive 3, all free.");
  await button(page, "Normal at home: less").click();
  await page.getByLabel("Recruits").check();
  await expect(answerOf(page)).toHaveText("Fremen may revive 7, all free.");
  await expect(page.getByText("Rulesets disagree", { exact: true })).toBeVisible();
  expect(await more.boundingBox(), "the stepper stays under the thumb").toEqual(before);
  await expectSound(page, "ask-revive");
  await page.getByRole("button", { name: "Why?" }).click();
  await expect(reasonsOf(page)).toBeFocused();
  await expect(answerOf(page)).toBeInViewport();
  await expect(reasonsOf(page)).toContainText("Printed: base rulebook, p. 16");
  await expect(reasonsOf(page)).toContainText("treachery-online Fremen may revive 8, all free.");

  await page.getByText("Price a revival").click();
  await fill(page, "Normal to revive", 8);
  await page.reload();
  await expect(answerOf(page)).toHaveText("Illegal Fremen may revive 7 in this turn, not 8.");
  await page.getByText("Your table").click();
  await pick(page, "Ruleset", "treachery-online");
  await expect(answerOf(page)).toContainText("8 free");
  await button(page, "Copy for Discord").click();
  await expect(page.getByText("Copied the post.")).toBeVisible();
  const post = await clipboard(page);
  const log = await logOf(page);
  expect(log).toContain("effect recruits\nrevival fremen 8\n");
  const words = "quote - fremen --at 2 --normal 8 --format markdown".split(" ");
  expect(post).toBe(native(words, log));
  await page.goBack();
  await page.goBack();
  await button(page, "Start again").click();
  await expect(answerOf(page)).toHaveText("Fremen may revive 4, all free.");

  await pick(page, "Faction", "Emperor");
  await page.getByLabel("Fremen ally's grant").check();
  await page.getByLabel("Tleilaxu ally's discount").check();
  await expect(page.getByLabel("Fremen ally's grant")).not.toBeChecked();
  await expect(answerOf(page)).toContainText("Emperor may revive");
});

test("who gets this world's spice", async ({ page }) => {
  await ask(page, "Who gets this world's spice?");
  await expect(answerOf(page)).toContainText("2 spice goes to Harkonnen for occupying Caladan");
  await expectSound(page, "ask-world");
  await pick(page, "World", "Wallach IX");
  await pick(page, "Invader", "Guild");
  await expect(answerOf(page)).toContainText("1 spice goes to Guild for occupying Wallach IX");
  await page.getByLabel("It is gone").check();
  await expect(answerOf(page)).toContainText("nothing is due");
  await page.getByLabel("It is still there").check();
  await pick(page, "Second invader", "Ecaz");
  await expect(reasonsOf(page)).toContainText("The rulesets disagree");
  await page.getByLabel("The natives won").check();
  await expect(answerOf(page)).toContainText("nothing is due");
  expect(native(["audit", "-"], await logOf(page))).toContain("0 faults");
});

test("where did my spice go", async ({ page }) => {
  await ask(page, "Where did my spice go?");
  await expect(answerOf(page)).toContainText("should have 7: 2 too many, which equals the revival");
  await expectSound(page, "ask-purse");
  await button(page, "Remove: Revived").click();
  await expect(answerOf(page)).toHaveText("The count is right: Harkonnen has 9 spice.");
  await button(page, "Took a bribe").click();
  await expect(page.getByRole("row", { name: "Bribe" })).toContainText("Held+29");
  await page.getByLabel("Counted in the Mentat Pause").check();
  await expect(answerOf(page)).toContainText("should have 11");
  await button(page, "Shipped").click();
  await pick(page, "To", "Red Chasm");
  await expect(answerOf(page)).toContainText("should have 7");
  await expect(reasonsOf(page), "a long answer is given again, whole").toContainText(
    "counted 9 spice, but should have 7: 2 too many, which equals",
  );

  await button(page, "Copy for Discord").click();
  await button(
    page.getByRole("dialog", { name: "Show this purse?" }),
    "Copy it all the same",
  ).click();
  await expect.poll(() => clipboard(page)).toContain("should have 7");
});

test("who won this battle", async ({ page }) => {
  const side = (name: string, label: string) =>
    page.getByRole("group", { name }).getByLabel(label, { exact: true });
  await ask(page, "Who won this battle?");
  await expect(answerOf(page)).toContainText("Atreides wins in Arrakeen by 8 to 5");
  await expect(page.getByRole("row", { name: "Leader bounty" })).toHaveText(/to Atreides6$/);
  await expectSound(page, "ask-battle");
  await side("Aggressor", "Defense").selectOption("other");
  await expect(answerOf(page)).toContainText("Not checked: battle.winner needs a judge's word");
  await side("Aggressor", "Defense").selectOption("shield");
  await side("Aggressor", "Dial: more").click();
  await expect(answerOf(page)).toContainText("Harkonnen wins in Arrakeen by 11 and a half to 8");
  await pick(page, "Where", "Caladan");
  await expect(answerOf(page)).toContainText("by 11 and a half to 10");
  await side("Aggressor", "Dial").fill("7");
  await expect(page.getByText("1 fault", { exact: true })).toBeVisible();
  await side("Aggressor", "Spice paid").fill("7");
  await side("Defender", "Called a Traitor").check();
  await expect(answerOf(page)).toContainText(/Atreides wins.*Traitor/);
  const log = await logOf(page);
  expect(log).toContain("winner atreides");
  expect(native(["audit", "-"], log)).toContain("0 faults");
});

test("what do I collect", async ({ page }) => {
  await ask(page, "What do I collect?");
  await expect(answerOf(page)).toHaveText("Harkonnen collects 11 spice.");
  await expectSound(page, "ask-collect");
  await page.getByText("Enemies and discoveries").click();
  await page
    .getByRole("group", { name: "An enemy stands there too" })
    .getByLabel("Carthag")
    .check();
  await expect(reasonsOf(page)).toContainText("The rulesets disagree");
  await page.getByRole("group", { name: "It holds", exact: true }).getByLabel("Carthag").uncheck();
  await expect(answerOf(page)).toHaveText("Harkonnen collects 6 spice.");
  await page.getByText("Occupied worlds").click();
  await fill(page, "Counters at home", 7);
  await expect(page.getByRole("row", { name: "Giedi bonus" })).toContainText("+2");
  await page.getByRole("group", { name: "It occupies" }).getByLabel("Wallach IX").check();
  await expect(answerOf(page)).toHaveText("Harkonnen collects 9 spice.");
  await pick(page, "Faction", "Fremen");
  await pick(page, "Its home is occupied by", "Guild");
  await expect(answerOf(page)).toHaveText("Fremen collects 7 spice, and gives up 3 of it.");
  await fill(page, "Normal in its sector", 17);
  await expect(answerOf(page)).toContainText("That cannot be");
  await expect(button(page, "Open as a log")).toBeDisabled();
  await fill(page, "Normal in its sector", 9);
  await expect(answerOf(page)).toContainText("collects 11 spice");
  expect(await logOf(page)).toContain("harvest fremen desert 10 place=hagga_basin@12");
});

test("a contested stronghold pays as the ruleset has it", async ({ page }) => {
  await ask(page, "What do I collect?");
  await page.getByText("Enemies and discoveries").click();
  await page
    .getByRole("group", { name: "An enemy stands there too" })
    .getByLabel("Carthag")
    .check();
  await page.getByText("Your table").click();
  await pick(page, "Ruleset", "treachery-online");
  await expect(answerOf(page)).toHaveText("Harkonnen collects 6 spice.");
  await pick(page, "Ruleset", "publisher");
  await expect(answerOf(page)).toHaveText(
    "Unresolved The rules do not settle what Harkonnen collects.",
  );
});

test("what does this shipment cost", async ({ page }) => {
  await ask(page, "What does this shipment cost?");
  await expect(answerOf(page)).toContainText("costs 5 spice");
  await expect(reasonsOf(page)).toContainText(/^\s*5 spice goes to Guild.*Assumed.*Not checked/);
  await expectSound(page, "ask-shipment");
  await pick(page, "To", "Red Chasm");
  await expect(answerOf(page)).toContainText("costs 10 spice");
  await page.getByLabel("Ships by Karama").check();
  await expect(answerOf(page)).toContainText("costs 5 spice");
  await pick(page, "To", "Ix");
  await expect(page.getByText("Rulesets disagree", { exact: true })).toBeVisible();
  await page.getByText("Other routes and cards").click();
  await pick(page, "From", "Arrakeen");
  await expect(answerOf(page)).toContainText("Illegal");
  await page.getByLabel("Ships by Karama").uncheck();
  await page.getByRole("radio", { name: "Half price" }).check();
  await expect(answerOf(page)).toContainText("costs 3 spice");
  expect(await logOf(page)).toContain("shipment atreides rate=half via=junction / arrakeen ix 5");
});

test("every form answers for every faction, in both games", async ({ page }) => {
  test.skip(test.info().project.name === "phone", "The width plays no part.");
  const form = page.getByRole("form");
  for (const mode of ["Advanced", "Basic"]) {
    for (const name of ["revive", "battle", "world", "collect", "shipment", "purse"]) {
      await visit(page, `#/ask/${name}`);
      await page.getByText("Your table").click();
      await page.getByLabel(mode, { exact: true }).check();
      const picker = form.getByRole("combobox", { name: /Faction|World/ }).first();
      for (const label of await picker.getByRole("option").allTextContents()) {
        await picker.selectOption({ label });
        await expect(reasonsOf(page), `${name}: ${label}`).toHaveAttribute("aria-busy", "false");
      }
    }
  }
});
