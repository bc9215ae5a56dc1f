// The games that this browser has a seat in.

import { call } from "./api.js";
import { actionButton, complain, fold, html } from "./dom.js";
import { picture } from "./picture.js";
import { resultOf, shortName } from "./play/words.js";
import { forget, savedTables } from "./storage.js";

const IN_SIGHT = 3;

/** What is remembered of a table. A board with secrets is left out, since two people may share the browser. */
export function summary(key, game, view) {
  const { log, scene, actor } = view.boards[0];
  const count = log.filter(({ seat }) => seat !== null).length;
  const turn = view.seats[actor]?.isMine ? "your turn" : "not your turn";
  return {
    key,
    title: game.title,
    players: view.seats.map((_, seat) => shortName(view, seat)).join(" – "),
    isOver: view.result !== null,
    state: view.result ? resultOf(view) : `${count} ${count === 1 ? "move" : "moves"} played, ${turn}`,
    scene: view.knowsAll ? scene : game.scene,
    figures: (view.knowsAll ? view : game).figures.map((figure) => ({ ...figure, steps: [], captures: [], hops: [] })),
  };
}

/** The server's copy goes too, unless a friend has a seat in it. */
async function remove(key) {
  try {
    if ((await call(`tables/${key}`)).mayRemove) await call(`tables/${key}/remove`, { body: {} });
  } catch (error) {
    if (error.status !== 404) throw error;
  }
  forget(key);
}

function entry(table) {
  const { key, title, players, state, began, scene, isOver } = table;
  const date = began && new Date(began).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const lines = [players, state, date].map((line) => line && html("p", {}, line));
  const ask = () => {
    if (confirm(`Remove this ${isOver ? "finished" : "unfinished"} game of ${title}?`))
      remove(key).then(() => element.remove(), complain);
  };
  const element = html(
    "div",
    { class: "saved panel" },
    html(
      "a",
      { href: `#play/${key}` },
      scene ? picture(table) : html("div"),
      html("div", {}, html("b", {}, title), lines),
    ),
    actionButton("×", ask, { "aria-label": `Remove this game of ${title}`, title: "Remove" }),
  );
  return element;
}

const list = (tables) => html("div", { class: "gallery" }, tables.map(entry));

/** Its boards are drawn when it is opened. */
function folded(title, tables) {
  const fill = () => element.children.length === 1 && element.append(list(tables));
  const element = fold(`${title} (${tables.length})`, { class: "folded", ontoggle: fill });
  return tables.length > 0 && element;
}

export function savedGames() {
  const [open, over] = [false, true].map((wanted) => savedTables().filter(({ isOver }) => isOver === wanted));
  return [
    open.length > 0 && [html("h2", {}, "Go on playing"), list(open.slice(0, IN_SIGHT))],
    folded("Older unfinished games", open.slice(IN_SIGHT)),
    folded("Finished games", over),
  ];
}
