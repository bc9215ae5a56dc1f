// Where a piece goes on an empty board: a dot to move, a ring to capture, and a full disc for both.

import { fold, html, svg, times } from "../dom.js";
import { isStrange, nameOf, piece } from "./pieces.js";

const has = (leaps, file, rank) => leaps.some(([files, ranks]) => files === file && ranks === rank);

/** Leaps are measured from the middle of the game's own board, which has a square more to the right and ahead. */
function radiusFor(leaps) {
  if (leaps.some((leap) => Math.min(...leap) < -3)) return 5;
  return leaps.some(([x, y]) => Math.max(x, y) > 3 && x * y !== 0 && Math.abs(x) !== Math.abs(y)) ? 4 : 3;
}

/** `screens` are other pieces, drawn as grey squares. */
export function diagram({ letter, steps, captures, screens = [] }, figures) {
  const radius = radiusFor([...steps, ...captures]);
  const size = 2 * radius + 1;
  const cell = (index) => {
    const [x, y] = [index % size, Math.floor(index / size)];
    const [moves, takes, isScreen] = [steps, captures, screens].map((leaps) => has(leaps, x - radius, radius - y));
    return [
      (x + y) % 2 === 1 && svg("rect", { x, y, width: 1, height: 1 }),
      isScreen && svg("rect", { x: x + 0.15, y: y + 0.15, width: 0.7, height: 0.7, class: "screen" }),
      (moves || takes) && svg("circle", { cx: x + 0.5, cy: y + 0.5, r: takes ? 0.3 : 0.16, class: !moves && "ring" }),
    ];
  };
  const drawn = piece(letter, figures);
  const side = size / 6.5;
  const corner = (size - side) / 2;
  Object.entries({ x: corner, y: corner, width: side, height: side }).forEach((pair) => drawn.setAttribute(...pair));
  return svg("svg", { viewBox: `0 0 ${size} ${size}`, class: "reach" }, times(size * size, cell), drawn);
}

/** One figure, and for a hopper another with pieces in its way. */
export function reach(figure, figures) {
  const captioned = (leaps, words) =>
    html("figure", {}, diagram(leaps, figures), html("figcaption", {}, piece(figure.letter, figures), words));
  const { letter, hops } = figure;
  const screens = hops.map((leap) => leap.map((part) => 2 * Math.sign(part)));
  return [
    (figure.steps.length + figure.captures.length > 0 || hops.length === 0) && captioned(figure, nameOf(figure)),
    hops.length > 0 &&
      captioned(
        { letter, steps: figure.hopsOnlyToCapture ? [] : hops, captures: hops, screens },
        `${nameOf(figure)}, over a piece`,
      ),
  ];
}

export function strangers(figures) {
  const strange = figures.filter(isStrange);
  return (
    strange.length > 0 &&
    fold(
      "How the new pieces move",
      { class: "panel", open: true },
      html(
        "p",
        { class: "notes" },
        "A large dot is a move or a capture, a small one only a move, a ring only a capture.",
      ),
      html(
        "div",
        { class: "figures" },
        strange.map((figure) => reach(figure, figures)),
      ),
    )
  );
}
