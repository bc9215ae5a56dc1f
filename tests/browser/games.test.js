// The gallery, and a game for each kind of action.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { begin, checkSizes, isOver, lengthOf, playOne, press, sees, start, visit } from "./harness.js";

const { server, open } = await start();
const page = await open();
const games = await (await fetch(`${server.address}api/games`)).json();

/** With EVERY_GAME set, all are played. */
const SAMPLE = [
  "crazyhouse",
  "marseillais",
  "transporter",
  "coin",
  "twodice",
  "cardchess",
  "actress",
  "cheatcards",
  "makruk",
  "ataxx",
];

function lots(seed) {
  return (count) => (seed = (seed * 48271) % 2147483647) % count;
}

test("the gallery shows every game, and finds one by what it has", async () => {
  await visit(page, "");
  assert.equal(await page.locator(".tile").count(), games.length);
  await checkSizes(page, "gallery");
  for (const [words, name] of Object.entries({ fog: "darkness1", cards: "cardchess", "three check": "3check" })) {
    await page.fill("[type=search]", words);
    const found = await page.locator(".tile:visible").evaluateAll((tiles) => tiles.map(({ hash }) => hash));
    assert.ok(found.includes(`#new/${name}`) && found.length < 12, `${words}: ${found}`);
  }
});

test("two games can be combined, or the page says why not", async () => {
  const combine = async (first) => {
    await visit(page, "");
    await page.selectOption("[aria-label='First game']", first);
    await press(page, "Combine");
  };
  await combine("outlands");
  await sees(page, "a return and a drop are written alike");
  await combine("doublemove");
  await page.click("form .primary");
  await page.waitForSelector(".prompt");
  for (let count = 0; count < 3; count++) await playOne(page);
  assert.match(await page.title(), /crazyhouse\+doublemove/);
  assert.ok((await lengthOf(page)) >= 5);
});

for (const name of process.env.EVERY_GAME ? games.map(({ name }) => name) : SAMPLE) {
  test(`${name} can be played by clicking`, async () => {
    await begin(page, name, games.find((game) => game.name === name).hasPartners ? { seconds: "" } : {});
    const pick = lots(7);
    for (let count = 0; count < 3; count++) await playOne(page, pick);
    await page.waitForFunction(() => !/Waiting/.test(document.querySelector(".prompt").textContent));
    assert.ok((await lengthOf(page)) >= 3 || (await isOver(page)));
    await checkSizes(page, name);
  });
}

for (const name of ["csaduel", "letitdice"]) {
  test(`a whole game of ${name}`, async () => {
    await begin(page, name, { level1: "20" });
    const pick = lots(3);
    while (await playOne(page, pick));
    assert.match(await page.textContent(".prompt"), /won by (checkmate|reaching nine points)|Drawn/);
    await checkSizes(page, name);
  });
}

test("motley plays itself for a spectator", async () => {
  await begin(page, "1check", { who0: "motley", level0: "20", level1: "0" });
  await sees(page, "won by giving the last check needed");
  await sees(page, "motley, Beginner");
});

test("the picture of armies follows the choice, and New game keeps the settings", async () => {
  await visit(page, "#new/armies");
  await page.selectOption("[name=WhiteArmy]", "nutters");
  await page.locator('.setup [data-square="a1"] text').waitFor();
  await page.selectOption("[name=level1]", "15");
  const files = readdirSync(server.data).length;
  await page.dblclick("form .primary");
  await press(page, "Resign");
  await page.click("text=New game");
  assert.deepEqual(
    [await page.inputValue("[name=WhiteArmy]"), await page.inputValue("[name=level1]")],
    ["nutters", "15"],
  );
  assert.equal(readdirSync(server.data).length, files + 1);
});

test("a finished game stays in the list until it is removed, and its file with it", async () => {
  await begin(page, "chess", { name0: "Zoe" });
  await press(page, "Resign");
  await sees(page, "won by resignation");
  await visit(page, "");
  await page.click("text=/^Finished games/");
  const [entry, files] = [page.locator(".saved", { hasText: "Zoe" }), readdirSync(server.data).length];
  assert.match(await entry.textContent(), /won by resignation/);
  await checkSizes(page, "saved");
  await entry.getByRole("button").click();
  await entry.waitFor({ state: "detached" });
  assert.equal(readdirSync(server.data).length, files - 1);
});
