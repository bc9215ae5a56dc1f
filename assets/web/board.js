// Draws a board, and turns clicks, touches and drags into squares.

import { classes, html } from "./dom.js";
import { figureOf, isWhite, nameOf, piece } from "./pieces.js";

const MARKS = { "~": "promoted", _: "stacked", $: "coin", "?": "fog", "+": "checked" };

function square(text, name, figures, flags) {
  const letter = text.match(/[a-z]/i)?.[0];
  const marks = Object.fromEntries([...text].filter((sign) => sign in MARKS).map((sign) => [MARKS[sign], true]));
  const content = letter
    ? `${isWhite(letter) ? "white" : "black"} ${nameOf(figureOf(letter, figures))}`
    : marks.fog
      ? "unseen"
      : "empty";
  const attributes = { class: classes({ square: true, taken: letter, ...marks, ...flags }), "data-square": name };
  return html(
    "div",
    { ...attributes, title: letter && content, "aria-label": `${name}, ${content}` },
    letter && piece(letter, figures),
  );
}

/** `flagsOf` gives a square's further classes. */
export function board(rows, figures, { isFlipped = false, flagsOf = () => ({}), hasLabels = false } = {}) {
  const files = rows[0].length;
  const squares = rows.toReversed().flatMap((row, fromTop) =>
    row.map((text, file) => {
      const rank = rows.length - fromTop;
      const name = String.fromCharCode(97 + file) + rank;
      const element = square(text, name, figures, { dark: (file + rank) % 2 === 1, ...flagsOf(name) });
      if (hasLabels && rank === (isFlipped ? rows.length : 1)) element.append(html("span", { class: "file" }, name[0]));
      if (hasLabels && file === (isFlipped ? files - 1 : 0)) element.append(html("span", { class: "rank" }, rank));
      return element;
    }),
  );
  return html(
    "div",
    { class: "board", vars: { files, ranks: rows.length } },
    isFlipped ? squares.toReversed() : squares,
  );
}

/** Calls `touch` with the square under a press, and `release` with the one where a drag from it ends. */
export function listen(area, { touch, release }) {
  const squareAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-square]");
  area.addEventListener("pointerdown", (press) => {
    const start = press.button === 0 && squareAt(press);
    if (!start) return;
    const ghost = start.querySelector(".piece")?.cloneNode(true);
    const size = area.querySelector(".board .square").offsetWidth;
    if (!touch(start.dataset.square) || !ghost) return;
    press.preventDefault();
    const dragging = new AbortController();
    const follow = (move) => {
      if (Math.hypot(move.clientX - press.clientX, move.clientY - press.clientY) < 6) return;
      ghost.classList.add("ghost");
      Object.assign(ghost.style, { width: `${size}px`, left: `${move.clientX}px`, top: `${move.clientY}px` });
      document.body.append(ghost);
    };
    const end = (lift) => {
      const target = lift.type === "pointerup" && ghost.isConnected && squareAt(lift);
      dragging.abort();
      ghost.remove();
      if (target && area.contains(target) && target.dataset.square !== start.dataset.square)
        release(target.dataset.square);
    };
    area.setPointerCapture(press.pointerId);
    area.addEventListener("pointermove", follow, { signal: dragging.signal });
    for (const type of ["pointerup", "pointercancel"]) area.addEventListener(type, end, { signal: dragging.signal });
  });
}
