// The first page: every game, and the ones that this browser is playing.

import { recentTables } from "./api.js";
import { board } from "./board.js";
import { html, times } from "./dom.js";
import { piece } from "./pieces.js";
import { card, die } from "./props.js";

export function picture({ scene, figures }) {
  return scene.rows.length > 0 ? board(scene.rows, figures) : html("div", { class: "boardless" }, [3, 3, 5].map(die));
}

/** What the game has beside the board. */
function tokens({ scene, figures, opening }) {
  const held = [...new Set(scene.hands?.[0])].map((letter) => piece(letter, figures));
  const hasCards = scene.cards || scene.stack || opening.startsWith("stack:");
  return html(
    "div",
    { class: "tokens" },
    held,
    hasCards && times(3, () => card("")),
    opening.startsWith("dice:") && [...opening.slice(5)].map(die),
  );
}

function tile(game) {
  return html(
    "a",
    { class: "tile panel", href: `#new/${game.name}` },
    picture(game),
    html("div", {}, html("h3", {}, game.title), html("p", {}, game.summary.replaceAll("`", "")), tokens(game)),
  );
}

/** Two games to play as one. */
function combiner(games) {
  const choice = (label, first) =>
    html(
      "select",
      { "aria-label": label },
      games.map(({ name, title }) => html("option", { value: name, selected: name === first }, title)),
    );
  const parts = [choice("First game", "doublemove"), choice("Second game", "crazyhouse")];
  const open = () => (location.hash = `#new/${parts.map(({ value }) => value).join("+")}`);
  return [
    html("h2", {}, "Or combine two"),
    html("div", { class: "recent" }, parts, html("button", { type: "button", onclick: open }, "Combine")),
  ];
}

export function gallery(games) {
  const unfinished = recentTables().filter(({ isOver }) => !isOver);
  const link = ({ key, title, players }) =>
    html("a", { class: "button", href: `#play/${key}` }, html("b", {}, title), ` ${players}`);
  const tiles = games.map(tile);
  const filter = ({ target }) =>
    tiles.forEach(
      (tile, index) =>
        (tile.hidden = !`${games[index].name} ${tile.lastChild.textContent}`
          .toLowerCase()
          .includes(target.value.toLowerCase())),
    );
  return [
    unfinished.length > 0 && [html("h2", {}, "Go on playing"), html("div", { class: "recent" }, unfinished.map(link))],
    html(
      "div",
      { class: "title" },
      html("h2", {}, "Choose a game"),
      html("input", { type: "search", placeholder: "dice, cards, fog…", "aria-label": "Find a game", oninput: filter }),
    ),
    html("div", { class: "gallery" }, tiles),
    combiner(games),
  ];
}
