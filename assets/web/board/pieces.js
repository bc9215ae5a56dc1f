// Draws and names a piece, from what the server says of its kind.

import { svg } from "../dom.js";
import { BASE, BY_NAME, LOOKS } from "./shapes.js";

const part = (path) =>
  path.startsWith("line:") ? svg("path", { d: path.slice(5), class: "line" }) : svg("path", { d: path });

export const figureOf = (letter, figures) => figures.find((figure) => figure.letter === letter.toUpperCase());

export const isWhite = (letter) => letter === letter.toUpperCase();

export const inColourOf = (model, letter) => (isWhite(model) ? letter.toUpperCase() : letter.toLowerCase());

export const nameOf = (figure) => figure.name ?? `piece ${figure.letter}`;

/** As in "white knight". */
export const titleOf = (letter, figures) =>
  `${isWhite(letter) ? "white" : "black"} ${nameOf(figureOf(letter, figures))}`;

/** The piece in the text of a square. */
export const letterIn = (text) => text.match(/[a-z]/i)?.[0];

/** A piece by its letter, in the colour of its case. Any but a chessman wears its letter. */
export function piece(letter, figures) {
  const figure = figureOf(letter, figures);
  const look = Object.hasOwn(BY_NAME, figure.name) ? BY_NAME[figure.name] : LOOKS[figure.look];
  const layers = look.map(([parts, transform]) => svg("g", { transform }, parts.map(part)));
  const badge = figure.betza && [
    svg("circle", { cx: 82, cy: 82, r: 15 }),
    svg("text", { x: 82, y: 90 }, figure.letter),
  ];
  return svg(
    "svg",
    { viewBox: "0 0 100 100", class: `piece ${isWhite(letter) ? "white" : "black"}` },
    layers,
    part(BASE),
    badge,
  );
}
