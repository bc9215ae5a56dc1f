// What lies beside the board: hands, cards, dice and the score pad.

import { classes, html, svg, times } from "./dom.js";
import { piece } from "./pieces.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export function die(face) {
  const pip = (place) => svg("circle", { cx: 10 + 10 * (place % 3), cy: 10 + 10 * Math.floor(place / 3), r: 3.6 });
  return svg(
    "svg",
    { viewBox: "0 0 40 40", class: "die", role: "img", "aria-label": face },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    PIPS[face].map(pip),
  );
}

/** A card by its name: R or B for a colour, nothing for one that lies face down, or else what is written on it. */
export function card(name, isFresh = false) {
  const flags = { card: true, red: name === "R", black: name === "B", down: !name, fresh: isFresh };
  return html("span", { class: classes(flags) }, { R: "♥", B: "♠" }[name] ?? (name === "WILD" ? "★" : name));
}

/** The pieces in one side's hand. A piece there is picked up like one on the square "@X". */
export function hand(letters, figures, { isMine, selected }) {
  const slot = (letter) => {
    const name = `@${letter.toUpperCase()}`;
    const count = [...letters].filter((other) => other === letter).length;
    const attributes = {
      class: classes({ slot: true, selected: isMine && selected === name }),
      "data-square": isMine && name,
    };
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
      .map((name) => card(name)),
  );

/** The last throw, or the cards turned from the present stack and those still face down. */
export function luck(log, scene, actor) {
  const drawn = log.filter(({ seat, text }) => seat === null && /^(dice|card):/.test(text));
  const last = drawn.at(-1);
  if (last?.text.startsWith("dice:")) {
    return log.length - log.lastIndexOf(last) <= 2 && html("div", { class: "luck" }, [...last.text.slice(5)].map(die));
  }
  if (!scene.stack) return null;
  const left = scene.stack.red + scene.stack.black;
  const sinceStack = log.slice(log.findLastIndex(({ text }) => text.startsWith("stack:")) + 1);
  const mover = sinceStack.findLast(({ seat }) => seat !== null)?.seat;
  const series = sinceStack.slice(sinceStack.findLastIndex(({ seat }) => seat !== null && seat !== mover) + 1);
  const turned = mover === actor ? series.filter((entry) => drawn.includes(entry)) : [];
  const faces = turned.map((entry) => card(entry.text.slice(5), entry === log.at(-1)));
  return html(
    "div",
    { class: "luck" },
    faces,
    times(left, () => card("")),
    html("small", {}, `${scene.stack.red} red and ${scene.stack.black} black left`),
  );
}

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
