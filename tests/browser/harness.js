// Starts the server and Chromium, and plays by clicking.
//
// With FROM_DISK set, the page's files are read from assets/web, so that a change to them needs no build.
// With SCREENSHOTS set to a folder, `checkSizes` saves pictures.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";

const { MOTLEY, CHROMIUM = "/usr/bin/chromium", FROM_DISK, SCREENSHOTS } = process.env;
const BINARY = MOTLEY ?? new URL("../../target/debug/motley", import.meta.url).pathname;
const WEB = new URL("../../assets/web", import.meta.url).pathname;

export const PHONE = { width: 380, height: 740 };
export const SIDEWAYS = { width: 740, height: 360 };
export const DESKTOP = { width: 1200, height: 760 };

/** The tests' own name for this machine, under which a page is not a secure context. */
export const HOST = "chess.example";

export class Server {
  data = mkdtempSync(join(tmpdir(), "motley-"));
  port = 0;

  async start() {
    const flags = ["--port", this.port, "--data", this.data, "--think", 20, "--away", 0, "--host", HOST];
    this.process = spawn(BINARY, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
    this.address = String(await once(this.process.stdout, "data")).trim();
    this.port = new URL(this.address).port;
  }

  async kill() {
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }
}

/** For one file of tests, each of which fails if a page has thrown anything or has reached for another server. */
export async function start() {
  const server = new Server();
  await server.start();
  const args = [`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, "--no-proxy-server"];
  const browser = await chromium.launch({ executablePath: CHROMIUM, args });
  const faults = [];
  const watch = (page) => {
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => /Content.Security/.test(message.text()) && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(blob:)?http:..(127.0.0.1|chess.example):/.test(request.url()) || faults.push(request.url()),
    );
    page.on("dialog", (dialog) => dialog.accept());
  };
  /** A page in a browser of its own. */
  const open = async (options = { viewport: DESKTOP }) => {
    const context = (await browser.newContext(options)).on("page", watch);
    context.setDefaultTimeout(60_000);
    if (FROM_DISK)
      await context.route(/\.(js|css)$/, (route) =>
        route.fulfill({ path: WEB + new URL(route.request().url()).pathname }),
      );
    const page = await context.newPage();
    await page.goto(`${server.address}#new/chess`);
    return page;
  };
  afterEach(() => assert.deepEqual(faults.splice(0), []));
  after(async () => {
    await browser.close();
    await server.remove();
  });
  return { server, open };
}

/** Opens a screen, and waits until the last one has gone. */
export async function visit(page, hash) {
  await page.waitForSelector("main > *", { state: "attached" });
  await page.evaluate((hash) => {
    document.querySelector("main").replaceChildren();
    if (location.hash === hash) dispatchEvent(new Event("hashchange"));
    else location.hash = hash;
  }, hash);
  await page.waitForSelector("main > *", { state: "attached" });
}

/** Starts a game as a new visitor would. `choices` fills in the form's fields by their names. */
export async function begin(page, game, choices = {}) {
  await page.evaluate(() => localStorage.removeItem("motley.settings.1"));
  await visit(page, `#new/${game}`);
  for (const [name, value] of Object.entries(choices)) {
    if (name === "start") await page.click("form summary");
    if (/^(start|name)/.test(name)) await page.fill(`[name=${name}]`, value);
    else if (value === true) await page.check(`[name=${name}]`);
    else await page.selectOption(`[name=${name}]`, value);
  }
  await page.click("form .primary");
  await page.waitForSelector(".prompt", { state: "attached" });
}

/** Takes the first seat that `host` has a link for. */
export async function sitDown(guest, host, name = "") {
  const link = await host.locator(".invitations-part input").first().inputValue();
  await visit(guest, new URL(link).hash);
  await guest.fill("[name=name]", name);
  await guest.click("form .primary");
  await guest.waitForSelector(".prompt");
}

export const square = (page, name) => page.locator(`[data-square="${name}"]`).first();

export async function centreOf(page, name) {
  const { x, y, width, height } = await square(page, name).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, to) {
  const [start, end] = [await centreOf(page, from), await centreOf(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

export async function clickAll(page, squares) {
  for (const name of squares.split(" ")) await square(page, name).click();
}

export async function type(page, text) {
  await page.fill(".typing input", text);
  await page.keyboard.press("Enter");
}

export const lengthOf = async (page) => Number(await page.locator(".place").first().getAttribute("data-length"));

export const reaches = (page, length) => page.waitForSelector(`[data-length="${length}"]`, { state: "attached" });

export const press = (page, label) => page.getByRole("button", { name: label, exact: true }).click();

export const sees = (page, text) => page.getByText(text).first().waitFor();

/** The actions of the open table, as the server has them. */
export async function played(page) {
  const view = await page.evaluate(async () => (await fetch(`api/tables/${location.hash.slice(6)}`)).json());
  return view.boards[0].log.map(({ text }) => text);
}

export const isOver = async (page) => /won|Drawn/.test(await page.locator(".prompt").first().textContent());

/** Waits for the visitor's turn and plays one action, chosen by `pick` among those on offer. Returns false at the end. */
export async function playOne(page, pick = (count) => Math.floor(count / 2)) {
  await page.waitForFunction(() => /your turn|won|Drawn/.test(document.querySelector(".prompt").textContent));
  if (await isOver(page)) return false;
  const [place, length] = [page.locator(".place").first(), await lengthOf(page)];
  const click = async (selector) => {
    const count = await place.locator(selector).count();
    if (count > 0) await place.locator(selector).nth(pick(count)).click();
    return count > 0;
  };
  const isLifted = (await place.locator(".target").count()) === 0 && (await click(".movable"));
  const isAimed = (await click(".target.taken")) || (await click(".target"));
  if (!isAimed) await click(".desk [data-action]");
  else if (isLifted) await click(".chooser [data-action]");
  if (/block a square|place the duck/.test(await place.locator(".prompt").textContent())) await click(".target");
  await page.waitForFunction((old) => document.querySelector(".place").dataset.length !== `${old}`, length);
  return true;
}

/** Nothing is wider than the screen, and a game's first board is whole on it. */
export async function checkSizes(page, name) {
  for (const [label, size] of Object.entries({ phone: PHONE, sideways: SIDEWAYS, desktop: DESKTOP })) {
    await page.setViewportSize(size);
    const { width, bottom } = await page.evaluate(() => {
      scrollTo(0, 0);
      const bottom = document.querySelector(".table .board")?.getBoundingClientRect().bottom ?? 0;
      return { width: document.documentElement.scrollWidth, bottom };
    });
    if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}-${label}.png` });
    assert.ok(width <= size.width && bottom <= size.height, `${name} takes ${width} by ${bottom} on a ${label}`);
  }
}
