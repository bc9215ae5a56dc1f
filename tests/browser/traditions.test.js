// The boards, pieces and moves of shogi, xiangqi and their like, gating, passes and walls.

import assert from "node:assert/strict";
import { test } from "node:test";
import { begin, checkSizes, clickAll, played, press, reaches, sees, square, start, visit } from "./harness.js";

const { open } = await start();
const page = await open();
const count = (selector) => page.locator(selector).count();
const glyphOn = (name) => square(page, name).locator(".glyph").textContent();

test("in shogi a piece may turn over, shows its other side, and is captured as what it was", async () => {
  await begin(page, "shogi", { who1: "me" });
  for (const [index, move] of ["c3 c4", "g7 g6"].entries()) {
    await clickAll(page, move);
    await reaches(page, index + 1);
  }
  await clickAll(page, "b2 h8");
  await checkSizes(page, "shogi");
  await page.click(".chooser >> text=Promote");
  await page.getByLabel("h8, sente promoted bishop").waitFor();
  assert.equal(await glyphOn("h8"), "馬");
  await clickAll(page, "g9 h8");
  await page.waitForSelector('.slot[title="gote bishop"]');
  await clickAll(page, "@B e5");
  await reaches(page, 5);
  assert.deepEqual((await played(page)).slice(2), ["b2h8+", "g9h8", "B@e5"]);
});

test("in Kyoto shogi a piece is dropped with either side up, and turns back", async () => {
  await begin(page, "kyotoshogi", { who1: "me", start: "2k2/5/5/5/+L1K2[Sp] w - - 0 1" });
  await clickAll(page, "@S e2");
  await page.click("text=Drop it promoted");
  await reaches(page, 1);
  await clickAll(page, "c5 d5");
  await reaches(page, 2);
  await clickAll(page, "a1 b1");
  await reaches(page, 3);
  assert.deepEqual(await played(page), ["+S@e2", "c5d5", "a1b1-"]);
  assert.deepEqual([await glyphOn("e2"), await glyphOn("b1")], ["角", "香"]);
});

test("xiangqi has a river and janggi a pass, and both have palaces", async () => {
  await begin(page, "xiangqi", { who1: "me" });
  assert.deepEqual([await glyphOn("e1"), await glyphOn("e10"), await count(".field .markings text")], ["帥", "將", 2]);
  await clickAll(page, "h3 e3");
  await sees(page, "Black, your turn");
  await square(page, "e3").click();
  await checkSizes(page, "xiangqi");
  await begin(page, "janggi", { who1: "me" });
  assert.deepEqual([await glyphOn("e2"), await count(".field .markings"), await count(".markings text")], ["楚", 1, 0]);
  await press(page, "Pass");
  await sees(page, "Red, your turn");
  assert.equal(await page.textContent(".moves"), "1.pass");
  await checkSizes(page, "janggi");
});

test("grid chess shows its cells, and they take no clicks", async () => {
  await begin(page, "slippedgrid", { who1: "me" });
  assert.equal(await page.getAttribute(".field .cells path", "d"), "M1 0V8M3 0V8M5 0V8M7 0V8M0 6H8M0 4H8M0 2H8");
  await clickAll(page, "e2 e4");
  await sees(page, "Black, your turn");
  await checkSizes(page, "slippedgrid");
});

test("a piece is gated in only when that is chosen", async () => {
  await begin(page, "seirawan", { who1: "me" });
  await clickAll(page, "g1 f3");
  await checkSizes(page, "seirawan");
  await page.click("text=Bring in the hawk on g1");
  await page.getByLabel("g1, white hawk").waitFor();
  await clickAll(page, "g8 f6");
  await page.click("text=Just move");
  await reaches(page, 2);
  assert.deepEqual(await played(page), ["g1f3h", "g8f6"]);
});

test("a move is followed by its duck or its wall, and can be given up before that", async () => {
  await begin(page, "duck", { who1: "me" });
  await clickAll(page, "d2 d4");
  await page.keyboard.press("Escape");
  await clickAll(page, "e2 e4");
  await sees(page, "place the duck");
  await square(page, "d5").click();
  await page.getByLabel("d5, duck").waitFor();
  assert.deepEqual(await played(page), ["e2e4,e4d5"]);
  await checkSizes(page, "duck");
  await begin(page, "amazons");
  await clickAll(page, "d1 d6 g9");
  await page.getByLabel("g9, wall").waitFor();
  await reaches(page, 2);
  await checkSizes(page, "amazons");
});

test("a stone is put down by one tap", async () => {
  await begin(page, "flipello", { who1: "me" });
  await page.locator(".target").first().click();
  await reaches(page, 1);
  assert.equal(await count(".board .piece.white"), 4);
  await checkSizes(page, "flipello");
});

test("the gallery is grouped by family", async () => {
  await visit(page, "");
  await page.fill("[type=search]", "shogi");
  await page
    .locator(".family", { has: page.getByRole("heading", { name: "Shogi", exact: true }) })
    .locator('[href="#new/dobutsu"]')
    .waitFor();
  assert.ok((await count(".family:visible")) < 4);
  await checkSizes(page, "families");
});
