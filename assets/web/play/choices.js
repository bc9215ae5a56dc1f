// Buttons for the actions that a tap on a square cannot tell apart, and for those that have no square.

import { textAt } from "../board/board.js";
import { figureOf, inColourOf, letterIn, nameOf, piece, unpromotedIn } from "../board/pieces.js";
import { card, dice, die } from "../board/props.js";
import { actionButton, button, capitalised, html, show } from "../dom.js";
import { cheats } from "./cheats.js";
import { isPass, originOf } from "./picker.js";
import { partsOf } from "./words.js";

/** What to ask for, by the word that an action starts with. */
const REQUESTS = {
  card: "pay a card",
  coin: "put the coin on an empty square",
  keep: "keep one die",
  out: "leave the board",
  rule: "declare a rule",
  stack: "stack the cards, top card first",
};
const LABELS = {
  t: "The lower piece alone",
  both: "Both pieces",
  out: "Leave the board",
  shoot: "Shoot, and stay here",
  try: "Guess that the secret rule allows it",
};

const kindOf = ({ text }) => partsOf(text)[0];

export function request(actions) {
  if (actions.some(originOf)) return "make a move";
  const words = new Set(actions.map((action) => (isPass(action) ? "pass" : action.text)));
  return REQUESTS[kindOf(actions[0])] ?? [...words].join(" or ");
}

function label(action, { figures, rows, side }) {
  const { squares, promotion, drop, gate, turn } = action;
  const [kind, detail] = partsOf(action.text);
  if (squares.length === 0)
    return { card, keep: die, dice }[kind]?.(detail, figures) ?? (kind ? detail : capitalised(detail));
  if (isPass(action)) return "Pass";
  if (squares.length > 2)
    return `Use your double move, ${squares[0] === squares[2] ? `to ${squares[1]} and back` : `by way of ${squares[1]}`}`;
  // The piece that promotes may be the opponent's.
  const there = textAt(rows, squares[0]);
  const mover = drop ? inColourOf(side ? "p" : "P", drop) : (letterIn(there) ?? "P");
  const named = (letter) => nameOf(figureOf(letter, figures));
  const drawn = (letter, unpromoted) => piece(inColourOf(mover, letter), figures, unpromoted);
  if (kind in LABELS) return [promotion && drawn(promotion), LABELS[kind]];
  if (gate) return [drawn(gate), `Bring in the ${named(gate)} on ${squares[0]}`];
  if (promotion) return [drawn(promotion), capitalised(named(promotion))];
  if (turn === "+") return [drawn(figureOf(mover, figures).turnsInto, mover), drop ? "Drop it promoted" : "Promote"];
  if (turn === "-") return [drawn(unpromotedIn(there)), "Turn it back"];
  return drop ? [drawn(mover), "Put down a new piece"] : [drawn(mover, unpromotedIn(there)), "Just move"];
}

/** `context` has the `figures`, `rows` and `side` to move, `choose` for an action and `play` for a spelling. */
export function buttons(actions, context) {
  const choice = (action) =>
    actionButton(label(action, context), () => context.choose(action), { "data-action": action.text });
  return html("div", { class: "choices" }, actions.map(choice));
}

/** A row of cards that turn over at a click, and can be laid down once they spell one of the actions. */
function stacker(actions, { play }) {
  const area = html("div", { class: "choices stacker" });
  const draw = (order) => {
    const text = `stack:${order.join("")}`;
    const isLegal = actions.some((action) => action.text === text);
    const flip = (name, place) =>
      button(card(name), () => draw(order.with(place, name === "R" ? "B" : "R")), {
        "aria-label": `card ${place + 1}: ${name === "R" ? "red" : "black"}`,
      });
    const lay = actionButton(isLegal ? "Lay them down" : "As many red as black", () => play(text), {
      class: "primary",
      disabled: !isLegal,
      "data-action": text,
    });
    show(area, order.map(flip), button("Shuffle", shuffle), lay);
  };
  const shuffle = () => draw([...partsOf(actions[Math.floor(Math.random() * actions.length)].text)[1]]);
  shuffle();
  return area;
}

export function choices(actions, context) {
  const loose = actions.filter(({ squares }) => squares.length === 0).concat(actions.find(isPass) ?? []);
  if (loose.length === 0) return null;
  if (kindOf(loose[0]) === "stack") return stacker(loose, context);
  if (kindOf(loose[0]) === "rule") return cheats(loose, context);
  return buttons(loose, context);
}
