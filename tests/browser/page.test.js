// The page in real Chromium. With SCREENSHOTS set to a folder, it also saves each game at two widths.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { begin, isOver, lengthOf, playOne, start } from "./harness.js";

const PHONE = { width: 380, height: 740 };
const DESKTOP = { width: 1200, height: 760 };

const { open, stop, faults, games } = await start();
const page = await open({ viewport: DESKTOP });
const square = (name) => page.locator(`[data-square="${name}"]`).first();
after(stop);
afterEach(() => assert.deepEqual(faults.splice(0), []));

function lots(seed) {
  return (count) => (seed = (seed * 48271) % 2147483647) % count;
}

async function checkWidths(name) {
  for (const [label, size] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    await page.setViewportSize(size);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `too wide on a ${label}`);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${label}-${name}.png` });
  }
}

test("the gallery shows every game", async () => {
  await page.waitForSelector(".tile");
  assert.equal(await page.locator(".tile").count(), games.length);
  await checkWidths("gallery");
});

test("two games can be combined, or the page says why not", async () => {
  const combine = async (first) => {
    await page.click("header a");
    await page.selectOption("[aria-label='First game']", first);
    await page.click("button:text-is('Combine')");
  };
  await combine("outlands");
  await page.waitForSelector("text=a return and a drop are written alike");
  await combine("doublemove");
  await page.click("form .primary");
  await page.waitForSelector(".prompt");
  for (let count = 0; count < 3; count++) await playOne(page);
  assert.match(await page.title(), /crazyhouse\+doublemove/);
  assert.ok((await lengthOf(page)) >= 5);
});

for (const { name, hasPartners } of games) {
  test(`${name} can be played by clicking`, async () => {
    await begin(page, name, hasPartners ? { seconds: "" } : {});
    const pick = lots(7);
    for (let count = 0; count < 4; count++) await playOne(page, pick);
    await page.waitForFunction(() => !/Waiting/.test(document.querySelector(".prompt").textContent));
    assert.ok((await lengthOf(page)) >= 4 || (await isOver(page)));
    await checkWidths(name);
  });
}

for (const name of ["csaduel", "letitdice"]) {
  test(`a whole game of ${name}`, async () => {
    await begin(page, name, { level1: "20" });
    const pick = lots(3);
    while (await playOne(page, pick));
    assert.match(await page.textContent(".prompt"), /won: (checkmate|nine)|Drawn/);
  });
}

test("a whole game of darkness, in two browsers", async () => {
  await begin(page, "darkness", { who1: "friend", name0: "<b>Ann</b>" });
  const friend = await open({ viewport: PHONE, hasTouch: true });
  await friend.goto(await page.locator(".invitations-part input").inputValue());
  await friend.click("form .primary");
  await friend.waitForSelector(".prompt");
  assert.equal(await friend.locator(".name").first().textContent(), "<b>Ann</b>");
  for (const [index, move] of ["e2 e4", "f7 f5", "d1 h5", "a7 a6", "h5 e8"].entries()) {
    const mover = index % 2 ? friend : page;
    await mover.waitForSelector(".prompt.mine");
    assert.ok((await mover.locator(".fog").count()) > 10);
    for (const name of move.split(" ")) await mover.locator(`[data-square=${name}]`)[index % 2 ? "tap" : "click"]();
    await mover.waitForSelector(`[data-length="${index + 1}"]`);
  }
  await friend.getByText("won: king capture").waitFor();
  assert.equal(await friend.locator(".fog").count(), 0);
});

test("two people at one screen get a curtain between secret turns", async () => {
  await begin(page, "darkness", { who1: "me" });
  await page.click(".curtain button");
  await playOne(page);
  assert.match(await page.textContent(".curtain"), /Black/);
});

test("dragging, typing, promotion, stepping back, hint, evaluation, undo and resigning", async () => {
  await begin(page, "chess", { who1: "me", start: "7k/P7/8/8/8/8/8/K5R1 w - - 0 1" });
  await square("g1").dragTo(square("g2"));
  await page.waitForSelector('[data-length="1"]');
  await page.fill(".typing input", "Kh1");
  await page.keyboard.press("Enter");
  await page.getByText("'Kh1' is not legal").waitFor();
  await page.fill(".typing input", "Kh7");
  await page.keyboard.press("Enter");
  await page.waitForSelector('[data-length="2"]');
  await square("a7").click();
  await square("a8").click();
  await page.click('[data-action="a7a8r"]');
  await page.getByLabel("a8, white rook").waitFor();
  await page.getByLabel("To the start").click();
  await page.getByLabel("a7, white pawn").waitFor();
  await page.getByLabel("To the end").click();
  await page.click("text=Undo");
  await page.waitForSelector('[data-length="2"]');
  await page.click("text=Hint");
  await page.waitForSelector(".hinted");
  await page.click("text=Evaluate");
  await page.waitForSelector("p.line");
  await page.click("button:text('Resign')");
  await page.getByText("Black won: resignation").waitFor();
});

test("a cheat is picked from a list, and then has to be used", async () => {
  await begin(page, "cheaters");
  await page.click(".desk summary");
  await page.click('[data-action="rule:N+D"]');
  await page.waitForSelector('[data-length="1"]');
  assert.equal(await page.locator(".movable").count(), 2);
});

test("on two boards, a capture reaches the partner's hand and can be dropped", async () => {
  await begin(page, "doubleblitz", { who1: "me", who2: "me", who3: "me" });
  const moves = ["0 e2 e4", "0 d7 d5", "0 e4 d5", "1 g1 f3", "1 @P e5"];
  for (const [board, from, to] of moves.map((move) => move.split(" "))) {
    const place = page.locator(".place").nth(Number(board));
    await place.locator(`[data-square="${from}"]:is(.movable, .slot)`).click();
    await place.locator(`[data-square="${to}"]`).click();
    await place.locator(`[data-square="${to}"].last`).waitFor();
  }
  assert.equal(await page.locator("time[data-since]").count(), 2);
  await checkWidths("two-boards");
});

test("motley plays itself for a spectator", async () => {
  await begin(page, "1check", { who0: "motley", level0: "20" });
  await page.getByText("won: checks").waitFor();
});
