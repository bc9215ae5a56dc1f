// Declaring a rule: from the list, or one's own, each with its sentence, its diagram and the moves that it would give.

import { call } from "../api.js";
import { diagram } from "../board/diagram.js";
import { nameOf, piece } from "../board/pieces.js";
import { actionButton, button, capitalised, complain, fold, html, select, show, times } from "../dom.js";
import { partsOf } from "./words.js";

/** The parts of a rule of one's own, as Betza's notation spells them. */
const PARTS = {
  Move: [
    ["N", "like a knight"],
    ["B", "like a bishop"],
    ["R", "like a rook"],
    ["Q", "like a queen"],
    ["K", "like a king"],
    ["W", "one square straight"],
    ["F", "one square diagonally"],
    ["D", "leap two straight"],
    ["A", "leap two diagonally"],
    ["C", "leap three and one aside"],
    ["Z", "leap three and two aside"],
    ["U", "leap to any square"],
  ],
  Direction: [
    ["", "any direction"],
    ["f", "forwards"],
    ["b", "backwards"],
    ["s", "sideways"],
  ],
  Purpose: [
    ["", "to move or capture"],
    ["m", "only to move"],
    ["c", "only to capture"],
  ],
  From: [
    ["", "from anywhere"],
    ["@dark", "from dark squares"],
    ["@light", "from light squares"],
    ...[..."abcdefgh"].map((file) => [`@${file}`, `from the ${file}-file`]),
    ...times(8, (index) => [`@${index + 1}`, `from its rank ${index + 1}`]),
  ],
};

/** `preview` gives the moves that would follow an action, and `point` draws arrows. */
export function cheats(actions, { figures, play, preview, point }) {
  const rules = actions.map(({ text }) => partsOf(text)[1]);
  const [kinds, list, verdict] = ["kinds", "rule-list", "verdict"].map((name) => html("div", { class: name }));
  let [letter, tried, described] = [rules[0][0], null, []];

  const tryOut = async (rule) => {
    tried = rule;
    point([]);
    for (const entry of list.children) entry.setAttribute("aria-pressed", entry.dataset.rule === rule);
    const answers = Promise.all([call("rule", { body: [rule] }), preview(`rule:${rule}`)]);
    const [[words], moves] = await answers.catch((error) => [[], error]);
    if (rule !== tried || !verdict.isConnected) return;
    if (!words)
      return show(verdict, html("p", {}, `${capitalised(moves.message.replace(/^'.*?' is not legal: /, ""))}.`));
    point(moves);
    const declare = actionButton("Declare it", () => play(`rule:${rule}`), { class: "primary" });
    const then = `You must then make ${moves.length === 1 ? "the move" : `one of the ${moves.length} moves`} shown.`;
    show(verdict, diagram(words, figures), html("p", {}, `${capitalised(words.sentence)}. ${then} `, declare));
  };

  const draw = () => {
    const tab = (figure) =>
      button(piece(figure.letter, figures), () => chooseKind(figure.letter), {
        "aria-label": `Rules for the ${nameOf(figure)}`,
        "aria-pressed": String(figure.letter === letter),
      });
    const entry = (words, index) =>
      words.letter === letter &&
      button([diagram(words, figures), capitalised(words.sentence)], () => tryOut(rules[index]), {
        "data-rule": rules[index],
      });
    show(kinds, figures.map(tab));
    show(list, described.map(entry));
  };

  const withdraw = () => {
    tried = null;
    point([]);
    show(verdict);
  };

  const chooseKind = (chosen) => {
    letter = chosen;
    withdraw();
    draw();
    if (own.open) build();
  };

  const parts = Object.entries(PARTS).map(([name, labels]) => select({ "aria-label": name }, labels));
  const build = () => {
    const [move, direction, purpose, from] = parts.map(({ value }) => value);
    tryOut(`${letter}+${direction}${purpose}${move}${from}`);
  };
  const own = fold(
    "Make up your own",
    { class: "own-rule", onchange: build, ontoggle: () => own.open && build() },
    html("div", {}, parts),
  );

  const toggle = async () => {
    if (!panel.open) return withdraw();
    described = await call("rule", { body: rules });
    draw();
  };
  const attributes = { class: "cheats", ontoggle: () => toggle().catch(complain) };
  const panel = fold("Cheat: give one kind of piece more moves", attributes, kinds, list, own, verdict);
  return panel;
}
