// Draws and names a piece, from what the server says of its kind.

import { classes, svg } from "../dom.js";
import { BASE, BY_NAME, DUCK, LOOKS, OCTAGON, TURNED_WOOD, WEDGE } from "./shapes.js";

const part = (path) =>
  path.startsWith("line:") ? svg("path", { d: path.slice(5), class: "line" }) : svg("path", { d: path });

export const figureOf = (letter, figures) => figures.find((figure) => figure.letter === letter.toUpperCase());

export const isWhite = (letter) => letter === letter.toUpperCase();

export const inColourOf = (model, letter) => (isWhite(model) ? letter.toUpperCase() : letter.toLowerCase());

export const nameOf = (figure) => figure.name ?? `piece ${figure.letter}`;

/** What the players of a game call White and Black. */
export const sidesOf = (figures) =>
  ({ Shogi: ["Sente", "Gote"], Xiangqi: ["Red", "Black"], Janggi: ["Blue", "Red"] })[figures[0]?.tradition] ?? [
    "White",
    "Black",
  ];

/** As in "white knight". */
export function titleOf(letter, figures, unpromoted) {
  const name = unpromoted ? `promoted ${nameOf(figureOf(unpromoted, figures))}` : nameOf(figureOf(letter, figures));
  return `${sidesOf(figures)[isWhite(letter) ? 0 : 1].toLowerCase()} ${name}`;
}

/** The piece in the text of a square. */
export const letterIn = (text) => text.match(/[a-z]/i)?.[0];

/** The other side of a piece that has been turned over. */
export const unpromotedIn = (text) => text.match(/\^([a-z])/i)?.[1];

/** A king that can be taken is no chessman to the engine, but is one to the eye. */
const hasNewMoves = ({ betza, look }) => Boolean(betza) && !(betza === "K" && look === "King");

/** Whether a chess player needs to be told how it moves. */
export const isStrange = (figure) => hasNewMoves(figure) || Boolean(figure.glyphs);

const writing = (text, kind, y) => svg("text", { class: kind, x: 50, y }, text);

/** A chessman wears no letter, and nor does a piece that its players know by its shape. */
function sculpture(figure, label) {
  const turned =
    figure.tradition === "Makruk" && (TURNED_WOOD[figure.name] ?? (!figure.betza && TURNED_WOOD[figure.look]));
  if (turned) return turned.map(part);
  const look = Object.hasOwn(BY_NAME, figure.name) ? BY_NAME[figure.name] : LOOKS[figure.look];
  const badge = (hasNewMoves(figure) || label.length > 1) && [
    svg("circle", { class: "badge", cx: 82, cy: 82, r: label.length > 1 ? 17 : 15 }),
    svg("text", { class: classes({ long: label.length > 1 }), x: 82, y: 90 }, label),
  ];
  return [look.map(([parts, transform]) => svg("g", { transform }, parts.map(part))), part(BASE), badge];
}

/** Each gets the piece's character, and its letter for those who cannot read that. */
const TOKENS = {
  Shogi: (glyph, label) => [part(WEDGE), writing(glyph, "glyph", 66), writing(label, "letter", 88)],
  Xiangqi: (glyph, label) => [
    svg("circle", { cx: 50, cy: 50, r: 46 }),
    svg("circle", { class: "rim", cx: 50, cy: 50, r: 40 }),
    writing(glyph, "glyph", 61),
    writing(label, "letter", 85),
  ],
  Janggi: (glyph, label) => [part(OCTAGON), writing(glyph, "glyph", 61), writing(label, "letter", 87)],
  Stones: () => svg("circle", { cx: 50, cy: 50, r: 41 }),
};

/** A piece by its letter, in the colour of its case. `unpromoted` is the letter on its other side, if it is turned over. */
export function piece(letter, figures, unpromoted) {
  const figure = figureOf(letter, figures);
  const label = unpromoted ? `+${unpromoted.toUpperCase()}` : figure.letter;
  const own = figure.glyphs?.[isWhite(letter) ? 0 : 1] ?? figure.letter;
  const glyph = (unpromoted && figureOf(unpromoted, figures).turnedGlyph) || own;
  const flags = classes({ piece: true, white: isWhite(letter), black: !isWhite(letter), turned: unpromoted });
  return svg(
    "svg",
    { viewBox: "0 0 100 100", class: flags, "data-tradition": figure.tradition },
    TOKENS[figure.tradition]?.(glyph, glyph === label ? "" : label) ?? sculpture(figure, label),
  );
}

export const duck = () => svg("svg", { viewBox: "0 0 100 100", class: "piece duck" }, DUCK.map(part));
