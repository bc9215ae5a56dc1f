// Clicks, drags and touches in Firefox, if FIREFOX names its program, and in WebKit, if WEBKIT names its WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { DESKTOP, Server } from "./harness.js";

const { FIREFOX, WEBKIT } = process.env;

async function until(condition) {
  for (let tries = 0; tries < 600; tries++) {
    const found = await condition();
    if (found) return found;
    await pause(50);
  }
  assert.fail(`never came true: ${condition}`);
}

/** Each browser can go to an address, evaluate an expression, and press at one point and let go at another. */
async function firefox(context) {
  const { launch } = await import("puppeteer-core");
  const browser = await launch({ browser: "firefox", executablePath: FIREFOX, defaultViewport: DESKTOP });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const mouse = async ([x, y], [toX, toY]) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(toX, toY, { steps: 3 });
    await page.mouse.up();
  };
  const finger = async ([x, y], [toX, toY]) => {
    const touch = await page.touchscreen.touchStart(x, y);
    if (x !== toX || y !== toY) await touch.move(toX, toY);
    await touch.end();
  };
  return { go: (url) => page.goto(url), evaluate: (code) => page.evaluate(code), pointers: [mouse, finger] };
}

async function webkit(context) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const driver = spawn(WEBKIT, [`--port=${port}`], { stdio: "ignore" });
  const call = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  let session;
  context.after(() => call(session, undefined, "DELETE").finally(() => driver.kill()));
  await until(() => call("status", undefined, "GET").catch(() => false));
  session = `session/${(await call("session", { capabilities: {} })).sessionId}`;
  await call(`${session}/window/rect`, { width: 1200, height: 900 });
  const mouse = (from, to) => {
    const [start, end] = [from, to].map(([x, y]) => ({ type: "pointerMove", x, y }));
    const steps = [start, { type: "pointerDown", button: 0 }, end, { type: "pointerUp", button: 0 }];
    return call(`${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions: steps }] });
  };
  const evaluate = (code) => call(`${session}/execute/sync`, { script: `return ${code}`, args: [] });
  return { go: (url) => call(`${session}/url`, { url }), evaluate, pointers: [mouse] };
}

async function play(context, launch) {
  const server = new Server();
  await server.start();
  context.after(() => server.remove());
  const { go, evaluate, pointers } = await launch(context);
  const centre = (selector) =>
    until(() =>
      evaluate(`[...document.querySelectorAll('${selector}')].map((element) => element.getBoundingClientRect())
        .map(({ x, y, width, height }) => [Math.round(x + width / 2), Math.round(y + height / 2)])[0]`),
    );
  const square = (name) => centre(`[data-square="${name}"]`);
  for (const pointer of pointers) {
    const body = { game: "chess", seats: [{ who: "me" }, { who: "me" }], start: "4k3/7p/8/8/8/8/p3P2P/7K w - - 0 1" };
    const headers = { "Content-Type": "application/json" };
    const created = await fetch(`${server.address}api/tables`, { method: "POST", headers, body: JSON.stringify(body) });
    await go("about:blank");
    await go(`${server.address}#play/${(await created.json()).key}`);
    const tap = async (point) => pointer(await point, await point);
    await tap(square("h2"));
    await centre(".target");
    await pointer(await square("h4"), await square("d5"));
    await pointer(await square("e2"), await square("e4"));
    await centre('[data-length="1"]');
    for (const name of ["a2", "a1"]) await tap(square(name));
    await tap(centre('[data-action="a2a1n"]'));
    await centre('[data-length="2"]');
    assert.equal(await evaluate("document.querySelector('.moves').textContent"), "1.e4a1=N");
  }

  const [mouse] = pointers;
  await go(`${server.address}#invent`);
  await centre(".editor .board");
  await mouse(await square("b1"), await square("c4"));
  await centre('[data-length="1"]');
  await go(`${server.address}#analyse/chess`);
  await centre(".analysis .arrow");
}

test("in Firefox, a mouse and a finger play the move that is meant", { skip: !FIREFOX }, (context) =>
  play(context, firefox),
);

test("in WebKit, a mouse plays the move that is meant", { skip: !WEBKIT }, (context) => play(context, webkit));
