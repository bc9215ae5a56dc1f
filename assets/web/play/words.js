// Seats, results and actions, in a player's words.

import { sidesOf } from "../board/pieces.js";
import { card, dice, die } from "../board/props.js";

export const LEVELS = { 0: "Beginner", 5: "Casual", 10: "Club", 15: "Strong", 20: "Full strength" };

/** White on the first board plays with Black on the second. */
export const teamOf = (seat) => (seat === 0 || seat === 3 ? "Team A" : "Team B");

export const teamRole = (seat, figures) => `${sidesOf(figures)[seat % 2]} on board ${(seat >> 1) + 1}, ${teamOf(seat)}`;

export const sideOf = (view, seat) =>
  view.figures.length > 0 ? sidesOf(view.figures)[seat % 2] : view.seats[seat].role;

export const roleOf = (view, seat) => (view.boards.length === 2 ? teamRole(seat, view.figures) : sideOf(view, seat));

/** Empty for a person who has given no name. */
export function playerOf(view, seat) {
  const { who, name, level } = view.seats[seat];
  if (level === null) return name;
  return who === "motley" ? `motley, ${LEVELS[level] ?? `level ${level}`}` : `motley for ${name || "an absent player"}`;
}

export const shortName = (view, seat) => playerOf(view, seat) || roleOf(view, seat);

export const fullName = (view, seat) =>
  playerOf(view, seat) ? `${playerOf(view, seat)} (${roleOf(view, seat)})` : roleOf(view, seat);

export function resultOf(view) {
  const { winners, phrase } = view.result;
  if (winners.length === 0) return `Drawn ${phrase}`;
  if (winners.length === 1) return `${fullName(view, winners[0])} won ${phrase}`;
  const member = (seat) => playerOf(view, seat) || `${sideOf(view, seat)} on board ${(seat >> 1) + 1}`;
  return `${teamOf(winners[0])} (${winners.map(member).join(" and ")}) won ${phrase}`;
}

/** The word before an action's colon, and what follows it. */
export const partsOf = (text) => (text.includes(":") ? text.split(":") : ["", text]);

const WORDINGS = {
  both: (move) => `${move} with both`,
  card: card,
  coin: (square) => `coin on ${square}`,
  dice: dice,
  hold: (letter) => `gets ${letter.toUpperCase()}`,
  keep: (face) => ["keeps ", die(face)],
  out: (square) => `${square} leaves`,
  rule: (rule) => (rule === "?" ? "secret rule" : `rule ${rule}`),
  shoot: (move) => move.replace(/(?<=\d)(?=[a-z])/, " shoots "),
  stack: (order) => (order === "?" ? "stack" : [...order].map(card)),
  t: (move) => `${move} with the lower`,
  try: (move) => `guess ${move}`,
  verdict: (word) => (word === "yes" ? "right" : "wrong"),
};

/** An action for a list, from its SAN or its spelling. */
export function wording(label, figures) {
  const [kind, detail] = partsOf(label);
  // A pass is spelt as a move that goes nowhere, and a wall as a second move.
  const plain = label.replace(/^([a-z]\d+)\1(?=,|$)/, "pass").replace(/,[a-z]\d+([a-z]\d+)$/, "/$1");
  return WORDINGS[kind]?.(detail, figures) ?? (label === "?" ? "unseen" : plain);
}
