// Sets up a position by hand, and spells it as a FEN for the server to judge.

import { board, textAt, withText } from "../board/board.js";
import { piece, sidesOf, titleOf, unpromotedIn } from "../board/pieces.js";
import { listen } from "../board/pointer.js";
import { button, html, select, show } from "../dom.js";

/** What a FEN's board says of a square. */
const inFen = (text) => (unpromotedIn(text) ? `+${unpromotedIn(text)}` : text);

function placement(rows) {
  const rank = (row) =>
    row
      .map((text) => inFen(text) || ".")
      .join("")
      .replace(/\.+/g, (run) => run.length);
  return rows.toReversed().map(rank).join("/");
}

/** Starts from a board of a view. Calls `finish` with a FEN, or with null if the visitor gives up. */
export function arranging({ scene, fen }, figures, { isFlipped, finish }) {
  let rows = scene.rows.map((row) => row.map((text) => text.replace(/[_$?+]/g, "")));
  let [brush, lifted] = [null, null];
  const [first, side, castling, , ...rest] = fen.split(" ");
  const [squares, palettes] = [html("div"), [html("div", { class: "palette" }), html("div", { class: "palette" })]];
  const menu = (name, labels, chosen) => select({ "aria-label": name }, Object.entries(labels), chosen);
  const mover = menu("To move", { w: `${sidesOf(figures)[0]} to move`, b: `${sidesOf(figures)[1]} to move` }, side);
  const rights = html("input", { value: castling, size: 6 });
  const hands = first.includes("[") && html("input", { value: first.match(/\[(.*)\]/)[1], size: 10 });

  const draw = () => {
    const choice = (letter) =>
      button(piece(letter, figures), () => choose(letter), {
        "aria-label": titleOf(letter, figures),
        "aria-pressed": String(brush === letter),
      });
    const letters = figures.map(({ letter }) => letter);
    show(palettes[isFlipped ? 0 : 1], letters.map(choice));
    show(palettes[isFlipped ? 1 : 0], letters.map((letter) => letter.toLowerCase()).map(choice));
    show(squares, board({ ...scene, rows }, figures, { isFlipped, hasLabels: true }));
    for (const taken of squares.querySelectorAll(".taken")) taken.classList.add("movable");
  };
  const choose = (letter) => {
    brush = brush === letter ? null : letter;
    draw();
  };
  const put = (name, text) => {
    // A side whose first rank has lost a piece may have lost its castling.
    const lost = textAt(rows, name) && { 1: /[A-Z]/g, [rows.length]: /[a-z]/g }[name.slice(1)];
    if (lost) rights.value = rights.value.replace(lost, "") || "-";
    rows = withText(rows, name, text);
    draw();
  };
  const clear = () => {
    rows = rows.map((row) => row.map(() => ""));
    rights.value = "-";
    draw();
  };
  const done = () => {
    const counters = rest.filter((field) => field.includes("+") && !field.includes("="));
    const held = hands ? `[${hands.value}]` : "";
    finish([placement(rows) + held, mover.value, rights.value.trim() || "-", "-", ...counters, 0, 1].join(" "));
  };
  const drop = (name) => {
    if (name === lifted) return;
    const text = textAt(rows, lifted);
    put(lifted, "");
    if (name) put(name, text);
  };

  const field = html("div", { class: "field", vars: { aspect: rows[0].length / rows.length } });
  show(field, palettes[0], squares, palettes[1]);
  listen(field, {
    tap: (name) => put(name, textAt(rows, name) === brush ? "" : (brush ?? "")),
    mayLift: () => true,
    lift: (name) => (lifted = name),
    drop,
    cancel: () => choose(brush),
  });
  draw();
  const advice =
    "Pick a piece and tap squares to put it there. With none picked, a tap removes a piece. Pieces can be dragged too.";
  const desk = html(
    "div",
    { class: "desk panel" },
    html("p", { class: "notes" }, advice),
    mover,
    html("label", {}, "Castling ", rights),
    hands && html("label", {}, "In hand ", hands),
    html(
      "div",
      { class: "tools-part" },
      button("Empty the board", clear),
      button("Cancel", () => finish(null)),
      button("Done", done, { class: "primary" }),
    ),
  );
  return html("div", { class: "table boards-1 arranging" }, field, desk);
}
