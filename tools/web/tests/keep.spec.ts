import { readFileSync } from "node:fs";
import {
  button,
  DISPUTE,
  expect,
  expectSound,
  inRepository,
  linkTo,
  listed,
  tab,
  test,
  typeAtEnd,
  visit,
} from "./support";

test("a second tab follows the first, and a link overwrites nothing", async ({ page, context }) => {
  await visit(page, linkTo(DISPUTE));
  await tab(page, "Log");
  const second = await context.newPage();
  await visit(second, new URL(page.url()).hash);
  await typeAtEnd(page, "note first\n");
  await expect(second.getByRole("textbox")).toContainText("note first");
  await typeAtEnd(second, "note second\n");
  await expect(page.getByRole("textbox")).toContainText("note firstnote second");

  for (const _ of ["new", "again"]) {
    await visit(second, linkTo(DISPUTE));
    await expect(second).toHaveURL(/watch$/);
  }
  await visit(page, "#/games");
  await page.reload();
  await expect(listed(page)).toHaveText([/11 events/, /13 events/]);
});

test("two tabs that change a game at once lose neither change", async ({ page, context }) => {
  await visit(page, linkTo(DISPUTE));
  await tab(page, "Log");
  const deaf = await context.newPage();
  await deaf.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await visit(deaf, new URL(page.url()).hash);
  const before = await page.evaluate(() => localStorage["dunelog.last-write"]);
  await typeAtEnd(page, "note one\n");
  await expect.poll(() => page.evaluate(() => localStorage["dunelog.last-write"])).not.toBe(before);
  await typeAtEnd(deaf, "note two\nnote three\n");
  await expect(deaf.getByRole("alert")).toContainText("kept as a copy");
  await visit(page, "#/games");
  await expect(listed(page)).toHaveText([/13 events/, /12 events/]);
});

test("a removal can be undone", async ({ page }) => {
  await visit(page, linkTo(DISPUTE));
  await tab(page, "Share");
  await page.getByRole("button", { name: "Remove from this device" }).click();
  await expect(page.getByRole("heading", { name: "Examples" })).toBeVisible();
  await expect(listed(page)).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(listed(page)).toHaveCount(1);
});

for (const [how, refuse] of Object.entries({
  denied: () => {
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
})) {
  test(`storage that is ${how} is told, and the page works on`, async ({ page }) => {
    await page.addInitScript(refuse);
    await visit(page, linkTo(DISPUTE));
    await expect(page.getByRole("alert")).toContainText("will not keep your work");
    await tab(page, "Log");
    await typeAtEnd(page, "note still\n");
    await expect(page.getByText("12 events")).toBeVisible();
  });
}

test("a link and a saved game of the first release open", async ({ page }) => {
  const fixture = (name: string) =>
    readFileSync(inRepository(`tests/fixtures/page/${name}`), "utf8").trim();
  await visit(page, `${fixture("link-1.txt")}&later=unknown`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Café Arrakeen");
  await tab(page, "Findings");
  await expect(page.getByLabel("Judge it by")).toHaveValue(
    "treachery-online world.caladan.spice=5",
  );
  await expect(page.locator(".marks li")).toHaveText([/5 is owed to Harkonnen/]);

  await page.evaluate(
    (game) =>
      new Promise((done) => {
        const opening = indexedDB.open("dunelog");
        opening.onsuccess = () => {
          const writing = opening.result.transaction("games", "readwrite");
          writing.objectStore("games").put(game, game.key);
          writing.oncomplete = done;
        };
      }),
    JSON.parse(fixture("saved-game-1.json")),
  );
  await visit(page, "#/game/first/log");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("kept");
  await expect(page.getByText("publisher with 1 change")).toBeVisible();
  await expect(button(page, "Mend line 2")).toBeVisible();
});

test("a bad link gets a clear message, and the page goes on", async ({ page }) => {
  for (const [link, message] of [
    [linkTo(DISPUTE).slice(0, -40), "damaged"],
    ["#log=%%%", "damaged"],
    ["#log=", "damaged"],
    [linkTo(Buffer.alloc(64 << 20, "\n")), "more than 4 MB"],
    [linkTo(Buffer.from([0xff, 0xfe, 0xfd])), "damaged"],
    [linkTo("hello there"), "the link:1"],
  ]) {
    await page.goto("about:blank");
    await visit(page, link);
    await expect(page.getByRole("alert")).toContainText(message ?? "");
  }
  await expectSound(page, "bad-link");
  await visit(page, `${linkTo(DISPUTE)}&rules=nobodys`);
  await expect(page.getByRole("alert")).toContainText("“nobodys”, which this page does not have");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("table7");
  await visit(page, `${linkTo(DISPUTE)}&set=world.caladan.spice%3Dplenty`);
  await expect(page.getByRole("alert").last()).toContainText(/asks for an answer .*plenty/);
  await visit(page, "#/game/unknown/watch");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("That game is not here");
});
