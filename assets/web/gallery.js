// The first page: every game, and the ones that this browser is playing.

import { piece } from "./board/pieces.js";
import { card, dice } from "./board/props.js";
import { combiner } from "./combiner.js";
import { button, html, link, times } from "./dom.js";
import { address, allGames } from "./games.js";
import { picture } from "./picture.js";
import { savedGames } from "./saved.js";

const hasCards = ({ scene, opening }) => Boolean(scene.cards || scene.stack || /^(stack|rule):/.test(opening));

/** What the game has beside the board. */
function tokens(game) {
  const { scene, figures, opening } = game;
  return html(
    "div",
    { class: "tokens" },
    [...new Set(scene.hands?.[0])].map((letter) => piece(letter, figures)),
    (scene.cards || scene.stack || opening?.startsWith("stack:")) && times(3, () => card("")),
    opening?.startsWith("dice:") && dice(opening.slice(5), figures),
  );
}

const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N} ]/gu, "");

/** All that a game is found by: its names, its summary, and what can be seen of it. */
function keywords(game) {
  const { name, title, aliases, family, summary, scene, figures, hasPartners, opening } = game;
  const traits = {
    "fog hidden secret": scene.rows.flat().includes("?"),
    cards: hasCards(game) && /card|stack/.test(summary),
    dice: opening?.startsWith("dice:") || /\bdie\b/.test(summary),
    "drops hand": scene.hands,
    "teams four players": hasPartners,
    [`${scene.rows[0]?.length}x${scene.rows.length}`]: true,
  };
  const pieces = figures.filter(({ betza }) => betza).map((figure) => figure.name ?? "");
  const seen = Object.keys(traits).filter((words) => traits[words]);
  return bare([name, title, ...aliases, family, summary, ...seen, ...pieces].join(" "));
}

function tile(game, observer) {
  const words = [html("h3", {}, game.title), html("p", {}, game.summary.replaceAll("`", "")), tokens(game)];
  const element = html(
    "a",
    { class: "tile panel", href: address("new", game.name) },
    html("div"),
    html("div", {}, words),
  );
  observer.observe(element);
  return { game, element, keywords: keywords(game) };
}

export async function gallery(_, { signal }) {
  const games = await allGames();
  // Drawing every board at once would take seconds on a phone.
  const draw = ({ target, isIntersecting }) => {
    if (!isIntersecting) return;
    observer.unobserve(target);
    target.firstChild.replaceWith(picture(tiles.find(({ element }) => element === target).game));
  };
  const observer = new IntersectionObserver((entries) => entries.forEach(draw), { rootMargin: "400px" });
  signal.addEventListener("abort", () => observer.disconnect());
  const tiles = games.map((game) => tile(game, observer));
  const families = [...new Set(games.map(({ family }) => family))];
  const section = (family) => {
    const members = tiles.filter(({ game }) => game.family === family).map(({ element }) => element);
    return html("section", { class: "family" }, html("h3", {}, family), html("div", { class: "gallery" }, members));
  };
  const sections = families.map(section);
  const none = html("p", { hidden: true }, "No game matches. ", html("a", { href: "#invent" }, "Invent it"), "?");
  const filter = ({ target }) => {
    const words = bare(target.value).split(" ");
    for (const { element, keywords } of tiles) element.hidden = !words.every((word) => keywords.includes(word));
    for (const section of sections) section.hidden = !section.querySelector(".tile:not([hidden])");
    sections.forEach(({ hidden }, index) => (jumps.children[index].hidden = hidden));
    none.hidden = sections.some(({ hidden }) => !hidden);
  };
  const jump = (family, index) => button(family, () => sections[index].scrollIntoView());
  const jumps = html("div", { class: "families" }, families.map(jump));
  const search = { type: "search", placeholder: "dice, cards, fog…", "aria-label": "Find a game", oninput: filter };
  const element = [
    savedGames(),
    html("div", { class: "title" }, html("h2", {}, `Choose one of ${games.length} games`), html("input", search)),
    jumps,
    sections,
    none,
    html("h2", {}, "Or combine two"),
    combiner(games, (name) => (location.hash = address("new", name))),
    html("p", {}, link("Or invent your own", "#invent")),
  ];
  return { element };
}
