// What lies beside the board: hands, cards, dice and the score pad.

import { classes, html, svg, times } from "../dom.js";
import { figureOf, nameOf, piece, titleOf } from "./pieces.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** A card names a piece by the chessman in whose place it starts. */
const CHESSMEN = Object.entries({ P: "Pawn", N: "Knight", B: "Bishop", R: "Rook", Q: "Queen", K: "King" }).map(
  ([letter, look]) => ({ letter, look, name: look.toLowerCase() }),
);

export function die(face) {
  const pip = (place) => svg("circle", { cx: 10 + 10 * (place % 3), cy: 10 + 10 * Math.floor(place / 3), r: 3.6 });
  return svg(
    "svg",
    { viewBox: "0 0 40 40", class: "die", role: "img", "aria-label": face },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    PIPS[face]?.map(pip) ?? svg("text", { x: 20, y: 28 }, face),
  );
}

/** A digit for each die, but for the one die of a game with ten kinds or more. */
export const dice = (faces, figures) => (figures.length > 9 ? [faces] : [...faces]).map(die);

/** A card by its name: R or B for a colour, nothing for one that lies face down, or else what is written on it. */
export function card(name) {
  const kinds = name.length === 2 ? [...name].map((letter) => figureOf(letter, CHESSMEN)) : [];
  if (kinds.length > 0 && kinds.every(Boolean)) {
    const title = kinds.map(nameOf).join(" or ");
    const pictures = kinds.map(({ letter }) => piece(letter, CHESSMEN));
    return html("span", { class: "card pair", role: "img", title }, pictures);
  }
  const flags = { card: true, red: name === "R", black: name === "B", down: !name };
  return html("span", { class: classes(flags) }, { R: "♥", B: "♠", WILD: "★" }[name] ?? name);
}

/** The pieces in one side's hand. One that is `isUsable` is picked up like a piece on the square "@X". */
export function hand(letters, figures, isUsable) {
  const slot = (letter) => {
    const count = letters.filter((other) => other === letter).length;
    const name = isUsable && `@${letter.toUpperCase()}`;
    const attributes = { class: "slot", "data-square": name, title: titleOf(letter, figures) };
    return html("span", attributes, piece(letter, figures), count > 1 && html("b", {}, count));
  };
  return html("span", { class: "hand" }, [...new Set(letters)].map(slot));
}

export const heldCards = (names) =>
  html(
    "div",
    { class: "cards" },
    names
      .split(" ")
      .filter((name) => name !== "-")
      .map(card),
  );

/** The cards of a stack that still lie face down. */
export const stack = ({ red, black }) =>
  html(
    "div",
    { class: "stack" },
    times(red + black, () => card("")),
    html("small", {}, `${red} red and ${black} black left`),
  );

export function scorePad(standings, nameOfSeat, actor) {
  const line = ({ banked, atStake, goal }, seat) => {
    const point = (index) =>
      html("i", { class: classes({ banked: index < banked, staked: index >= banked && index < banked + atStake }) });
    return html(
      "div",
      { class: classes({ acting: seat === actor }) },
      html("span", {}, nameOfSeat(seat)),
      html("span", { class: "points" }, times(goal, point)),
      html("b", {}, banked, atStake > 0 && ` + ${atStake}`),
    );
  };
  return html("div", { class: "pad" }, standings.map(line));
}
