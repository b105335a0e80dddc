import {
  button,
  DISPUTE,
  expect,
  expectSound,
  linkTo,
  tab,
  test,
  typeAtEnd,
  visit,
} from "./support";

test("a live game is kept by forms, corrected and undone", async ({ page }) => {
  const sheet = page.getByRole("dialog");
  const lines = page.locator(".cm-line");
  const add = () => button(sheet, "Add to the log").click();
  await visit(page, "#/games");
  await button(page, "New game").click();
  await sheet.getByLabel("Title", { exact: true }).fill("Friday night");
  await expect(button(sheet, "Start the log")).toBeDisabled();
  for (const name of ["Atreides", "Harkonnen"]) await sheet.getByRole("checkbox", { name }).check();
  await expect(button(sheet, "Start the log")).toBeEnabled();
  await expectSound(page, "new-game");
  await button(sheet, "Start the log").click();

  await button(page, "Add event").click();
  await expectSound(page, "add-event");
  await button(sheet, "Next phase: Storm, turn 1").click();
  await sheet.getByRole("radio", { name: "Shipment" }).check();
  await add();

  await button(page, "Add event").click();
  await button(sheet, "Shipment").click();
  await sheet.getByRole("radio", { name: "Atreides" }).check();
  await sheet.getByRole("radio", { name: "Harkonnen" }).check();
  await expect(sheet.getByLabel("From", { exact: true })).toHaveValue("giedi_prime");
  await sheet.getByLabel("To", { exact: true }).selectOption("caladan");
  await sheet.getByLabel("Normal", { exact: true }).fill("5");
  await button(sheet, "Normal: more").click();
  await sheet.getByLabel("Elite", { exact: true }).fill("1");
  await expect(sheet.locator(".refusal")).toContainText("elite");
  await sheet.getByLabel("Elite", { exact: true }).fill("");
  await sheet.getByLabel("Paid", { exact: true }).fill("4");
  await expect(sheet.locator(".preview")).toContainText("Wrong");
  await expectSound(page, "event-form");
  await add();
  const written = [
    /^game game-[\d-]{10} advanced atreides,harkonnen title="Friday night"$/,
    "phase 1 shipment",
    "shipment harkonnen paid=4 / giedi_prime caladan 6",
  ];
  await expect(lines).toHaveText([...written, ""]);
  await expect(page.getByRole("status")).toContainText("1 fault");

  await button(page, "Correct").click();
  await expectSound(page, "correct");
  await sheet.getByRole("button", { name: "shipment harkonnen" }).click();
  await sheet.getByLabel("Paid", { exact: true }).fill("6");
  await sheet.getByLabel("Text", { exact: true }).last().fill('it was "six"');
  await expectSound(page, "correction-form");
  await add();
  const corrected = [
    ...written,
    'correction 2 "it was \\"six\\"" : shipment harkonnen paid=6 / giedi_prime caladan 6',
    "",
  ];
  await expect(lines).toHaveText(corrected);
  await expect(page.getByRole("status")).toContainText("No fault");
  await button(page, "Undo").click();
  await expect(page.getByRole("status")).toContainText("1 fault");
  await button(page, "Redo").click();
  await expect(lines).toHaveText(corrected);
});

test("the editor completes names, and a half-typed line blanks nothing", async ({ page }) => {
  await visit(page, linkTo(DISPUTE));
  await tab(page, "Log");
  const expectRemark = (line: string, remark: RegExp) =>
    expect(page.locator(".cm-line", { hasText: line })).toHaveAttribute("data-remark", remark);
  await expectRemark("revival fremen", /^Illegal: .*may revive 7.*\nWrong: .*may take 7 free/);
  await expectRemark("receipt occupation", /The log pays/);

  await typeAtEnd(page, "");
  const choose = async (typed: string, name: string) => {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name }).click();
  };
  await choose("harve", "harvest");
  await page.keyboard.type(" har");
  await expect(page.getByRole("option")).toHaveText(["harkonnen"]);
  await expectSound(page, "completion");
  await choose("k", "harkonnen");
  await page.keyboard.insertText(" dessert");
  await expect(page.locator(".culprit")).toHaveText("dessert");
  await expectRemark("dessert", /did you mean desert\?$/);
  await expect(page.getByRole("region", { name: "Homeworlds" })).toContainText(
    "Occupied by Harkonnen",
  );
  await expectSound(page, "log");

  await page.reload();
  await expect(button(page, "Mend line 12")).toBeVisible();
  await tab(page, "Watch");
  await expect(page.getByRole("region", { name: "Homeworlds" })).toContainText(
    "Occupied by Harkonnen",
  );
  await page.getByRole("link", { name: "a line to mend" }).click();
  await button(page, "Mend line 12").click();
  for (let i = 0; i < 4; i++) await page.keyboard.press("Backspace");
  await choose("ert 2 pl", "place=");
  await choose("red_c", "red_chasm");
  await expect(page.locator(".cm-line").last()).toHaveText(
    "harvest harkonnen desert 2 place=red_chasm",
  );
  await expect(page.getByText("12 events")).toBeVisible();
});

test("every event has a form", async ({ page }) => {
  test.skip(test.info().project.name !== "phone", "the narrow width is the hard one");
  await visit(page, linkTo(DISPUTE));
  await tab(page, "Log");
  await button(page, "Add event").click();
  const kinds = page.locator(".usual button, .pick-list button");
  const count = await kinds.count();
  expect(count).toBeGreaterThan(30);
  for (let index = 0; index < count; index++) {
    await kinds.nth(index).dispatchEvent("click");
    await expect(page.locator(".preview")).not.toBeEmpty();
    await expect(page.locator(".preview")).not.toContainText(/unknown|undefined|object/);
    expect(
      await page.locator(".sheet-body").evaluate((body) => body.scrollWidth - body.clientWidth),
    ).toBe(0);
    await button(page, "Close").dispatchEvent("click");
    await button(page, "Add event").dispatchEvent("click");
  }
});
