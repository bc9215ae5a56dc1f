// Starts the server and Chromium, and plays by clicking.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

const BINARY = process.env.MOTLEY ?? new URL("../../target/debug/motley", import.meta.url).pathname;

export async function start() {
  const data = mkdtempSync(join(tmpdir(), "motley-"));
  const server = spawn(BINARY, ["serve", "--port", "0", "--data", data, "--think", "20"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const address = String(await once(server.stdout, "data")).trim();
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const faults = [];
  const open = async (options = {}) => {
    const page = await (await browser.newContext(options)).newPage();
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(address);
    return page;
  };
  const stop = async () => {
    await browser.close();
    server.kill();
    rmSync(data, { recursive: true });
  };
  return { address, open, stop, faults, games: await (await fetch(`${address}api/games`)).json() };
}

/** Starts a game from the gallery. `choices` fills in the form's fields by their names. */
export async function begin(page, game, choices = {}) {
  await page.click("header a");
  await page.click(`a[href="#new/${game}"]`);
  for (const [name, value] of Object.entries(choices)) {
    if (name === "start") await page.click("form summary");
    if (/^(start|name)/.test(name)) await page.fill(`[name=${name}]`, value);
    else await page.selectOption(`[name=${name}]`, value);
  }
  await page.click("form .primary");
  await page.waitForSelector(".prompt");
}

export const lengthOf = (page) => page.locator(".place").first().getAttribute("data-length");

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
  const choice = ".desk > .choices [data-action]";
  if (!(await click(choice))) {
    const hasLifted = (await click(".movable")) || (await click(".slot[data-square]"));
    if (!(await click(".target.taken"))) await click(".target");
    const isAsked = (place) => place.querySelector(".prompt").textContent.endsWith("choose");
    if (hasLifted && (await place.evaluate(isAsked))) await click(choice);
  }
  await page.waitForFunction((old) => document.querySelector(".place").dataset.length !== old, length);
  return true;
}
