// Chooses the screen from the address: the gallery, #new/GAME or #play/KEY.

import { call } from "./api.js";
import { html, show } from "./dom.js";
import { gallery } from "./gallery.js";
import { setup } from "./setup.js";
import { openTable } from "./table.js";

const main = document.querySelector("main");
const catalogue = call("games");
let leaving = new AbortController();

function entitle(title) {
  document.getElementById("heading").textContent = title ?? "";
  document.title = title ? `${title} - motley` : "motley";
}

/** The list holds no combinations, so those are asked for by name. */
async function findGame(name) {
  return (await catalogue).find((game) => game.name === name) ?? call(`games/${encodeURIComponent(name)}`);
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const [screen, name] = location.hash.slice(1).split("/");
  try {
    const games = await catalogue;
    const game = screen === "new" && name ? await findGame(decodeURIComponent(name)) : undefined;
    entitle(game?.title);
    if (screen === "play")
      await openTable(main, { key: encodeURIComponent(name), findGame, entitle, signal: leaving.signal });
    else show(main, game ? setup(game) : gallery(games));
    scrollTo(0, 0);
  } catch (error) {
    if (error.name !== "AbortError")
      show(main, html("p", { class: "panel" }, `Sorry: ${error.message}. `, html("a", { href: "#" }, "See all games")));
  }
}

addEventListener("hashchange", route);
route();
