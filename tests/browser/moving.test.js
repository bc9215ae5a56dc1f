// The move that is played is the move that was meant.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as does from "./harness.js";

const { begin, centreOf, checkSizes, clickAll, drag, played, press, reaches, sees, square, type } = does;
const { open } = await does.start();
const page = await open();
const count = (selector) => page.locator(selector).count();

test("a drag moves the piece that is dragged, whatever was selected, and a press alone plays nothing", async () => {
  await begin(page, "key111", { who1: "me" });
  await square(page, "c1").click();
  await page.waitForSelector('[data-square="c2"].target');
  await drag(page, "c2", "c3");
  await reaches(page, 1);
  await square(page, "a5").click();
  await drag(page, "a4", "d4");
  await drag(page, "b5", "b4");
  await reaches(page, 2);
  assert.deepEqual(await played(page), ["c2c3", "b5b4"]);
});

test("a piece is let go by a second click, Escape, the other button, or a drag to nowhere", async () => {
  await begin(page, "chess");
  const ways = [
    () => square(page, "e2").click(),
    () => page.keyboard.press("Escape"),
    () => square(page, "e4").click({ button: "right" }),
    () => drag(page, "e2", "a6"),
  ];
  for (const letGo of ways) {
    await square(page, "e2").click();
    assert.equal(await count(".target"), 2);
    await letGo();
    assert.equal(await count(".target, .selected"), 0);
  }
  assert.deepEqual(await played(page), []);
});

test("a finger scrolls without playing, drags, and taps", async () => {
  const phone = await open({ viewport: does.PHONE, hasTouch: true, isMobile: true });
  await begin(phone, "chess", { who1: "me", start: "4k3/8/8/8/8/8/p3P3/4K3 w - - 0 1" });
  const screen = await phone.context().newCDPSession(phone);
  const swipe = async (from, to) => {
    const [start, end] = [await centreOf(phone, from), await centreOf(phone, to)];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
    for (const share of [0.3, 0.6, 1, 1]) {
      const point = { x: start.x + share * (end.x - start.x), y: start.y + share * (end.y - start.y) };
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe("e2", "e3");
  await reaches(phone, 1);
  for (const name of ["a2", "a1"]) await square(phone, name).tap();
  await phone.tap('[data-action="a2a1n"]');
  await reaches(phone, 2);
  await square(phone, "e3").tap();
  await swipe("e4", "e7");
  await phone.waitForFunction(() => scrollY > 0);
  assert.deepEqual(await played(phone), ["e2e3", "a2a1n"]);
});

test("typing, promotion, hint, evaluation, undo and resigning", async () => {
  await begin(page, "chess", { who1: "me", start: "7k/P7/8/8/8/8/8/K5R1 b - - 0 41" });
  await type(page, "Kh1");
  await sees(page, "'Kh1' is not legal");
  await type(page, "Kh7");
  await reaches(page, 1);
  await clickAll(page, "a7 a8");
  await checkSizes(page, "promotion");
  await page.click('[data-action="a7a8r"]');
  await page.getByLabel("a8, white rook").waitFor();
  assert.equal(await page.textContent(".moves"), "41.Kh742.a8=R");
  await press(page, "Undo");
  await reaches(page, 1);
  await press(page, "Hint");
  await page.waitForSelector(".hint");
  assert.equal(await count(".arrow"), 1);
  await type(page, "Rg2");
  await reaches(page, 2);
  assert.equal(await count(".arrow, .hint"), 0);
  await press(page, "Evaluate");
  await page.waitForSelector("p.line");
  await press(page, "Resign");
  await sees(page, "White won by resignation");
});

test("no step back is lost, and nothing is played while looking back", async () => {
  await begin(page, "chess", { who1: "me", start: "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6" });
  await page.route(/at=/, (route) => setTimeout(() => route.continue(), 100));
  for (let count = 0; count < 5; count++) await page.keyboard.press("ArrowLeft");
  await page.waitForSelector('.now[data-to="1"]');
  await page.unroute(/at=/);
  await type(page, "d4");
  await sees(page, "so nothing was played");
  assert.equal((await played(page)).length, 6);
});

test("Undo takes back a whole turn, once, and the dice fall as before", async () => {
  await begin(page, "doublemove", { who1: "me" });
  for (const [index, turn] of ["e4 d4", "e5 d5"].entries()) {
    await type(page, turn);
    await reaches(page, 2 * index + 2);
  }
  await page.dblclick("text=Undo", { delay: 60 });
  await reaches(page, 2);
  assert.deepEqual(await played(page), ["e2e4", "d2d4"]);

  await begin(page, "cheatcards", { who1: "me" });
  const draws = new Set();
  for (let count = 0; count < 3; count++) {
    await type(page, "e4");
    await reaches(page, 3);
    draws.add((await played(page)).at(-1));
    await press(page, "Undo");
    await reaches(page, 1);
  }
  assert.equal(draws.size, 1);
});

test("a double move is not spent unasked", async () => {
  await begin(page, "twiknight", { who1: "me" });
  await clickAll(page, "g1 e5");
  await press(page, "Cancel");
  assert.deepEqual(await played(page), []);
  await clickAll(page, "g1 e5");
  await press(page, "Use your double move, by way of f3");
  await sees(page, "White has used the double move");
});

test("a piece in the outlands is shown, and its loss is told", async () => {
  await begin(page, "outlands", { who1: "me", start: "R7/8/7k/8/8/8/7P/K7 w - - 0 1" });
  await square(page, "a8").click();
  await press(page, "Leave the board");
  await page.waitForSelector('.slot[title="white rook"]');
  for (const [index, move] of ["Kg6", "Kb1", "Kh6", "Ka1", "Kg6", "Kb1"].entries()) {
    await type(page, move);
    await reaches(page, index + 2);
  }
  await sees(page, "White's rook has not returned in time, and is lost");
});

test("an enemy pawn promotes in its own colour, and an enemy piece shows its moves", async () => {
  await begin(page, "fools", { start: "4k3/8/8/8/8/8/p7/4K3 w - - 0 1" });
  await clickAll(page, "a2 a1");
  assert.deepEqual([await count(".chooser .piece.black"), await count(".chooser .piece.white")], [4, 0]);
  await begin(page, "actress", { start: "6k5/12/12/12/12/12/3o8/12/12/12/12/6K5[] w - - 0 1" });
  await square(page, "d6").click();
  await page.locator(".inspected").getByText("cannon, over a piece").waitFor();
  await checkSizes(page, "cannon");
});

test("a cheat is read, previewed and declared, from the list or of one's own", async () => {
  await begin(page, "cheaters", { who1: "me" });
  await page.click(".cheats > summary");
  await press(page, "Rules for the knight");
  await page.click("text=Knights may also move by a leap of two squares straight");
  await sees(page, "one of the 2 moves shown");
  assert.equal(await count(".arrow"), 2);
  await checkSizes(page, "cheat");
  await page.click("text=Make up your own");
  await page.getByLabel("Move", { exact: true }).selectOption("B");
  await sees(page, "The rule must allow a new move");
  await page.getByLabel("Move", { exact: true }).selectOption("A");
  await page.getByLabel("From", { exact: true }).selectOption("@g");
  await sees(page, "make the move shown");
  await press(page, "Declare it");
  await sees(
    page,
    "White's rule, to be used now: knights on the g-file may also move by a leap of two squares diagonally",
  );
  await clickAll(page, "g1 e3");
  await reaches(page, 2);
  await type(page, "rule:B+N,c8d6");
  await reaches(page, 4);
});
