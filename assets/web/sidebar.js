// The parts beside a game that seldom change: the rules, how the pieces move, and the links.

import { button, complain, html, svg, times } from "./dom.js";
import { nameOf, piece } from "./pieces.js";

export function rules(game) {
  const text = html("div", { class: "rules" });
  // This markup is the engine's own page, and holds nothing that a person typed.
  text.innerHTML = game.rules;
  for (const link of text.querySelectorAll("a")) {
    const other = link.getAttribute("href").match(/^(\w+)\.md/)?.[1];
    if (other) link.href = `#new/${other}`;
    else link.replaceWith(link.textContent);
  }
  return text;
}

/** Where a piece goes on an empty board: a dot to move, a ring to capture, and a full disc for both. */
function reach(figure, figures) {
  const size = 11;
  const has = (leaps, file, rank) => leaps.some(([files, ranks]) => files === file && ranks === rank);
  const cell = (index) => {
    const [x, y] = [index % size, Math.floor(index / size)];
    const [steps, captures] = [figure.steps, figure.captures].map((leaps) => has(leaps, x - 5, 5 - y));
    const dot =
      (steps || captures) &&
      svg("circle", { cx: x + 0.5, cy: y + 0.5, r: captures ? 0.3 : 0.16, class: steps ? "" : "ring" });
    return [(x + y) % 2 === 1 && svg("rect", { x, y, width: 1, height: 1 }), dot];
  };
  const drawn = piece(figure.letter, figures);
  Object.entries({ x: 4.6, y: 4.5, width: 1.8, height: 1.8 }).forEach(([name, value]) =>
    drawn.setAttribute(name, value),
  );
  return html(
    "figure",
    {},
    svg("svg", { viewBox: `0 0 ${size} ${size}`, class: "reach" }, times(size * size, cell), drawn),
    html("figcaption", {}, piece(figure.letter, figures), nameOf(figure)),
  );
}

export function strangers(figures) {
  const strange = figures.filter(({ betza }) => betza);
  return (
    strange.length > 0 &&
    html(
      "details",
      { class: "panel", open: true },
      html("summary", {}, "How the new pieces move"),
      html(
        "div",
        { class: "figures" },
        strange.map((figure) => reach(figure, figures)),
      ),
    )
  );
}

export function copyable(label, text) {
  const field = html("input", { readonly: true, value: text, onfocus: () => field.select() });
  const copy = () => {
    field.select();
    navigator.clipboard?.writeText(text).catch(complain);
  };
  return html("label", { class: "copyable" }, html("span", {}, label), field, button("Copy", copy));
}

export const linkTo = (key) => new URL(`#play/${key}`, location).href;
