// Games between browsers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";
import * as does from "./harness.js";

const { begin, checkSizes, clickAll, press, reaches, sees, sitDown, square, type, visit } = does;
const { server, open } = await does.start();
const [page, friend] = [await open(), await open({ viewport: does.PHONE })];

test("a whole game of darkness, with a spectator who is told why nothing shows", async () => {
  await begin(page, "darkness", { who1: "friend", name0: "<b>Ann</b>" });
  await sees(page, "This link opens only on this machine");
  await page.click("text=Links and export");
  await visit(friend, new URL(await page.getByLabel("For spectators").inputValue()).hash);
  await sees(friend, "Spectators see no piece until the end");
  await sitDown(friend, page);
  assert.equal(await friend.locator(".name").first().textContent(), "<b>Ann</b>");
  for (const [index, move] of ["e2 e4", "f7 f5", "d1 h5", "a7 a6", "h5 e8"].entries()) {
    const mover = index % 2 ? friend : page;
    await mover.waitForSelector(".prompt.mine");
    assert.ok((await mover.locator(".fog").count()) > 10);
    await clickAll(mover, move);
    await reaches(mover, index + 1);
  }
  await sees(friend, "won since a king was captured");
  assert.equal(await friend.locator(".fog").count(), 0);
});

test("a rule of mao is kept from the opponent and from spectators, and a guess is asked for first", async () => {
  const watcher = await open();
  await begin(page, "mao", { who1: "friend" });
  await page.click("text=Links and export");
  await visit(watcher, new URL(await page.getByLabel("For spectators").inputValue()).hash);
  await sitDown(friend, page);
  await page.waitForSelector(".prompt.mine");
  await page.click(".cheats > summary");
  await page.click("text=Pawns may also move like a bishop");
  await press(page, "Declare it");
  await reaches(page, 1);
  await clickAll(page, "a2 c4");
  await sees(page, "White's rule: pawns may also move like a bishop");
  for (const other of [friend, watcher]) {
    await sees(other, "White has written a rule for the pawn");
    const view = await other.evaluate(async () => (await fetch(`api/tables/${location.hash.slice(6)}`)).json());
    assert.doesNotMatch(JSON.stringify([view.boards[0].log, view.boards[0].scene, view.boards[0].fen]), /P\+B|bishop/);
  }
  await clickAll(friend, "c7 c4");
  await press(friend, "Guess that the secret rule allows it");
  await sees(friend, "The guess is wrong");
  await checkSizes(page, "mao");
  await watcher.close();
});

test("a takeback, a draw and a rematch each need the other's consent, and hints are off", async () => {
  await begin(page, "chess", { who1: "friend", name0: "Ann" });
  await sitDown(friend, page, "Bo");
  await sees(friend, "Hints and evaluations are off");
  await page.waitForSelector(".prompt.mine");
  assert.equal(await page.getByRole("button", { name: /Hint|Evaluate|Undo/ }).count(), 0);
  await type(page, "e4");
  await press(page, "Ask for a takeback");
  await sees(friend, "Ann (White) asks to take back");
  await checkSizes(friend, "takeback");
  await press(friend, "Accept");
  await reaches(page, 0);
  await press(friend, "Offer a draw");
  await press(page, "Decline");
  await press(friend, "Offer a draw");
  await press(page, "Accept");
  await sees(friend, "Drawn by agreement");
  await press(page, "Rematch");
  await press(friend, "Accept");
  await sees(page, "Waiting for Bo (White)");
  await sees(friend, "White, your turn");
});

test("motley plays for a player who is away, until they come back", async () => {
  await begin(page, "letitdice", { Players: "3", who0: "friend", who1: "me" });
  await sitDown(friend, page, "Bo");
  await sees(page, "Bo (Player 1) is away");
  await press(page, "Let motley play this seat");
  await sees(page, /Player 2, your turn|won by/);
  await sees(friend, "motley for Bo");
});

test("on two boards a seat knows its board and team, and a capture reaches the partner", async () => {
  await begin(page, "doubleblitz", { who1: "me", who2: "me", who3: "friend" });
  await sees(page, "Send this link to Black on board 2, Team A");
  await sitDown(friend, page, "Bo");
  await page.waitForSelector(".prompt.mine");
  for (const [board, move] of [
    [0, "e2 e4"],
    [0, "d7 d5"],
    [0, "e4 d5"],
    [1, "g1 f3"],
  ]) {
    const place = page.locator(".place").nth(board);
    await clickAll(place, move);
    await place.locator(`[data-square="${move.slice(3)}"].last`).waitFor();
  }
  await checkSizes(friend, "two-boards");
  await friend.waitForSelector(".prompt.mine");
  await clickAll(friend.locator(".place").first(), "@P e5");
  await page.locator(".moves").nth(1).getByText("P@e5").waitFor();
  await press(page, "Resign");
  await sees(friend, "Team A (White on board 1 and Bo) won by resignation");
});

test("a mate on one board is called one, and a clock never runs backwards", async () => {
  await begin(page, "doubleblitz", { who1: "me", who2: "me", who3: "me" });
  for (const [index, move] of ["f2 f3", "e7 e5", "g2 g4", "d8 h4"].entries()) {
    await clickAll(page, move);
    await reaches(page, index + 1);
  }
  await sees(page, "White on board 1, Team A is checkmated");
  const clock = page.locator(".place").nth(1).locator(".ticking");
  await clock.getByText(/4:5[0-7]|4:[0-4]/).waitFor();
  await square(page.locator(".place").nth(1), "e2").click();
  assert.ok((await clock.textContent()) <= "4:57");
  await server.kill();
  await sees(page, "The server cannot be reached");
  assert.equal(await page.locator(".ticking").count(), 0);
  await server.start();
  await clock.waitFor();
  assert.ok((await clock.textContent()) < "5:00");
});

test("with seven tabs open, a move in one reaches another", async () => {
  await begin(page, "chess", { who1: "me" });
  const tabs = [];
  for (let count = 0; count < 6; count++) {
    tabs.push(await page.context().newPage());
    await tabs.at(-1).goto(page.url(), { timeout: 15_000 });
    await tabs.at(-1).waitForSelector(".prompt", { timeout: 15_000 });
  }
  await clickAll(page, "e2 e4");
  await tabs[0].waitForSelector('[data-length="1"]', { timeout: 15_000 });
  for (const tab of tabs) await tab.close();
});

test("behind a proxy, under a name and over plain HTTP, a link is copied and works", async (context) => {
  const proxy = createServer((asked, reply) => {
    const { url: path, method, headers } = asked;
    const relay = (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
    const onward = request({ host: "127.0.0.1", port: server.port, path, method, headers }, relay);
    asked.pipe(onward.on("error", () => reply.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  context.after(() => proxy.close().closeAllConnections());
  const address = `http://${does.HOST}:${proxy.address().port}/`;
  for (const each of [page, friend]) await each.goto(`${address}#new/chess`);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await begin(page, "chess", { who1: "friend", assistance: true });
  assert.equal(await page.locator(".local").count(), 0);
  await page.locator(".invitations-part button").click();
  await page.locator(".typing input").press("Control+v");
  assert.ok((await page.inputValue(".typing input")).startsWith(`${address}#play/`));
  await sitDown(friend, page);
  await sees(friend, "Hints and evaluations are open to all");
  await page.waitForSelector(".prompt.mine");
  await type(page, "e4");
  await reaches(friend, 1);
});
