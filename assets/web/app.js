// Chooses the screen from the address: the gallery, #new/GAME, #play/KEY, #analyse/GAME or #invent/GAME.

import { html, show } from "./dom.js";
import { gallery } from "./gallery.js";
import { openTable } from "./play/table.js";
import { setup } from "./setup.js";
import { analysis } from "./workbench/analysis.js";
import { editor } from "./workbench/editor.js";

const SCREENS = new Map(Object.entries({ new: setup, play: openTable, analyse: analysis, invent: editor }));

const main = document.querySelector("main");
let leaving = new AbortController();

function entitle(title) {
  document.getElementById("heading").textContent = title ?? "";
  document.title = title ? `${title} - motley` : "motley";
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, screen, name, query] = location.hash.match(/^#?([^/?]*)\/?([^?]*)\??(.*)/);
  try {
    const fields = Object.fromEntries(new URLSearchParams(query));
    const { title, element } = await (SCREENS.get(screen) ?? gallery)(decodeURIComponent(name), { fields, signal });
    if (signal.aborted) return;
    entitle(title);
    show(main, element);
    scrollTo(0, 0);
  } catch (error) {
    if (signal.aborted) return;
    entitle();
    show(main, html("p", { class: "panel" }, `Sorry: ${error.message}. `, html("a", { href: "#" }, "See all games")));
  }
}

addEventListener("hashchange", route);
route();
