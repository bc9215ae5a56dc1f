// The editor and the analysis board.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkSizes, clickAll, drag, playOne, press, reaches, sees, square, start, visit } from "./harness.js";

const { server, open } = await start();
const page = await open();

async function downloaded(label) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText(label, { exact: true }).click()]);
  return readFileSync(await file.path(), "utf8");
}

const MINE = `[mine:chess]
description = <img src=x onerror=alert(1)> [ü](//x)
customPiece1 = z:Z
startFen = 4k3/pppp4/8/8/8/8/8/Z3K3 w - - 0 1
`;

test("a game is written, mended, tried, saved and played by its link, even after a restart", async () => {
  await page.click("nav >> text=Invent");
  await square(page, "b1").click();
  await page.locator(".inspected").getByText("camel").waitFor();
  await checkSizes(page, "editor");
  await page.fill(".text textarea", MINE.replace("startFen", "startFan"));
  await sees(page, "Line 4: there is no key 'startFan'");
  assert.match(await page.textContent(".backdrop .fault"), /^startFan/);
  await checkSizes(page, "fault");
  await page.fill(".text textarea", "#".repeat(9000));
  await sees(page, "at most 8000 bytes");
  await page.fill(".text textarea", MINE);
  await page.getByLabel("a1, white piece Z").waitFor();
  await clickAll(page, "a1 c4");
  await reaches(page, 1);
  assert.equal(await downloaded("Download"), MINE);

  const guest = await open();
  await guest.goto(await page.getByLabel("A link that carries these rules").inputValue());
  await guest.locator(".rules").getByText("<img src=x onerror=alert(1)> [ü](//x)").waitFor();
  await guest.click("form .primary");
  await guest.waitForSelector(".prompt");
  await playOne(guest);
  await server.kill();
  await server.start();
  await guest.reload();
  await reaches(guest, 2);
  await guest.close();
});

test("a study finds that the first player simply wins", async () => {
  await visit(page, "#invent");
  await page.fill(".text textarea", "[short:chess]\nstartFen = 7k/8/6K1/8/8/8/8/R7 w - - 0 1");
  await page.getByLabel("g6, white king").waitFor();
  await press(page, "Study");
  await page.locator(".study li", { hasText: "Ra8#" }).waitFor();
  assert.match(await downloaded("Download the whole report"), /<h1>A study of short/);
});

test("the editor combines two games", async () => {
  await visit(page, "#invent");
  await press(page, "Combine");
  await sees(page, "Move 1 of the turn");
  assert.match(await page.inputValue(".text textarea"), /^\[mygame:doublemove\+crazyhouse\]/);
});

test("a position is set up, and its best line is shown and played", async () => {
  await visit(page, "#analyse/chess");
  await press(page, "Set up");
  await press(page, "Empty the board");
  await press(page, "Done");
  await sees(page, "The FEN is refused");
  for (const [name, where] of Object.entries({ "white king": "g6", "white rook": "a2", "black king": "h8" })) {
    await press(page, name);
    await square(page, where).click();
  }
  await drag(page, "a2", "a1");
  await checkSizes(page, "arranging");
  await press(page, "Done");
  await page.waitForSelector(".arrow:not(.faint)");
  await page.click("button.line:has-text('#1Ra8#')");
  await sees(page, "White won by checkmate");
  await page.reload();
  await sees(page, "White won by checkmate");
});

const FILE = `[White "Ann"]\n[Black "Bo"]\n[Result "0-1"]\n\n1. d4 0-1\n
[Event "Club"]\n[White "Cy"]\n[Black "Di"]\n[Result "1-0"]\n[Variant "Three-check"]\n
1. e4 e5 2. Nf3 {[%clk 0:05:00] A <b>quiet</b> move.} Qh4 3. Nxh4 1-0\n`;

test("one game of a file is stepped through, with its graph and its blunder, and keeps its tags", async () => {
  await visit(page, "#analyse/chess");
  await page.setInputFiles("[type=file]", {
    name: "games.pgn",
    mimeType: "text/plain",
    buffer: Buffer.from(`\ufeff${FILE}`, "utf16le"),
  });
  await page.getByLabel("Which game of the file").selectOption({ label: "2. Cy – Di, 1-0" });
  await press(page, "Load");
  await page.click(".moves >> text=Nf3");
  assert.equal(await page.textContent("blockquote"), "A <b>quiet</b> move.");
  await page.click(".moves >> text=Qh4??");
  await sees(page, "Qh4 is a blunder. Best was");
  await page.waitForSelector("button.line:has-text('Nxh4')");
  await checkSizes(page, "analysis");
  await clickAll(page, "a2 a3");
  await press(page, "Back to the game");
  await page.waitForSelector(".graph");
  await page.click("text=Links and export");
  assert.match(await downloaded("Download the PGN"), /\[Event "Club"\][^]*\[White "Cy"\][^]*Nxh4 1-0/);
});
