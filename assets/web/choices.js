// The actions that are not made by moving a piece. All that is known of one is its spelling.

import { button, html, show } from "./dom.js";
import { piece } from "./pieces.js";
import { card, die } from "./props.js";

/** What to ask for, by the word that an action starts with. */
const REQUESTS = {
  card: "pay a card",
  coin: "put the coin on an empty square",
  keep: "keep one die",
  out: "leave the board",
  rule: "declare a rule",
  stack: "stack the cards, top card first",
};
const LABELS = { t: "Lower piece alone", both: "Both pieces", out: "Leave the board" };

const kindOf = ({ text }) => (text.includes(":") ? text.split(":")[0] : "");

export const originOf = (action) =>
  action.drop ? `@${action.drop}` : action.squares.length > 1 ? action.squares[0] : null;

export function request(actions) {
  if (actions.some(originOf)) return "make a move";
  return REQUESTS[kindOf(actions[0])] ?? actions.map(({ text }) => text).join(" or ");
}

function label(action, figures, isWhite) {
  const detail = action.text.split(":").at(-1);
  const kind = kindOf(action);
  const promoted = action.promotion && piece(isWhite ? action.promotion.toUpperCase() : action.promotion, figures);
  if (kind in LABELS || promoted) return [promoted, LABELS[kind]];
  if (action.squares.length > 2) return `By way of ${action.squares[1]}`;
  if (action.squares.length === 2) return "Move the piece";
  return kind === "card" ? card(detail) : kind === "keep" ? die(detail) : detail;
}

export function buttons(actions, { play, figures, isWhite }) {
  const choice = (action) =>
    button(label(action, figures, isWhite), () => play(action.text), {
      "data-action": action.text,
      "aria-label": action.text,
    });
  return html("div", { class: "choices" }, actions.map(choice));
}

/** A row of cards that turn over at a click, and can be laid down once they spell one of the actions. */
function stacker(actions, { play }) {
  const area = html("div", { class: "choices" });
  const draw = (order) => {
    const text = `stack:${order.join("")}`;
    const isLegal = actions.some((action) => action.text === text);
    const flip = (name, place) =>
      button(card(name), () => draw(order.with(place, name === "R" ? "B" : "R")), {
        "aria-label": `card ${place + 1}: ${name}`,
      });
    const lay = button(isLegal ? "Lay them down" : "As many red as black", () => play(text), {
      class: "primary",
      disabled: !isLegal,
      "data-action": text,
    });
    show(area, order.map(flip), button("Shuffle", shuffle), lay);
  };
  const shuffle = () => draw([...actions[Math.floor(Math.random() * actions.length)].text.slice(6)]);
  shuffle();
  return area;
}

/** Buttons for the actions that have no square, folded away while a plain move is possible too. */
export function choices(actions, context) {
  const loose = actions.filter(({ squares }) => squares.length === 0);
  if (loose.length === 0) return null;
  if (kindOf(loose[0]) === "stack") return stacker(loose, context);
  if (loose.length === actions.length) return buttons(loose, context);
  return html("details", {}, html("summary", {}, `Or ${request(loose)}`), buttons(loose, context));
}
