// Draws a board, and arrows on it.

import { classes, html, svg } from "../dom.js";
import { cellLines, markings } from "./markings.js";
import { duck, letterIn, piece, titleOf, unpromotedIn } from "./pieces.js";

const MARKS = { "~": "promoted", _: "stacked", $: "coin", "?": "fog", "+": "checked", "*": "wall" };

/** A square's file and rank, from 0. */
export const placeOf = (name) => [name.charCodeAt(0) - 97, Number(name.slice(1)) - 1];

export const nameAt = (file, rank) => String.fromCharCode(97 + file) + (rank + 1);

export function textAt(rows, name) {
  const [file, rank] = placeOf(name);
  return rows[rank]?.[file] ?? "";
}

export function withText(rows, name, text) {
  const [file, rank] = placeOf(name);
  return rows.with(rank, rows[rank].with(file, text));
}

export function square(text, figures, { name, isDark, hasDuck } = {}) {
  const [letter, unpromoted] = [letterIn(text), unpromotedIn(text)];
  const marks = Object.fromEntries([...text].filter((sign) => sign in MARKS).map((sign) => [MARKS[sign], true]));
  const isDuck = hasDuck && marks.wall;
  const thing = isDuck ? "duck" : marks.fog ? "unseen" : (["coin", "wall"].find((mark) => marks[mark]) ?? "empty");
  const content = letter ? titleOf(letter, figures, unpromoted) : thing;
  return html(
    "span",
    {
      class: classes({
        square: true,
        dark: isDark,
        taken: letter,
        ...marks,
        wall: marks.wall && !isDuck,
        promoted: marks.promoted && !unpromoted,
      }),
      "data-square": name,
      title: letter && content,
      "aria-label": name && `${name}, ${content}`,
    },
    letter && piece(letter, figures, unpromoted),
    isDuck && duck(),
  );
}

export function board(scene, figures, { isFlipped = false, hasLabels = false } = {}) {
  const { rows, hasDuck, palaces } = scene;
  const [files, ranks] = [rows[0].length, rows.length];
  const draw = (text, file, rank) => {
    const name = nameAt(file, rank);
    const element = square(text, figures, { name, hasDuck, isDark: (file + rank) % 2 === 0 });
    if (hasLabels && rank === (isFlipped ? ranks - 1 : 0)) element.append(html("span", { class: "file" }, name[0]));
    if (hasLabels && file === (isFlipped ? files - 1 : 0)) element.append(html("span", { class: "rank" }, rank + 1));
    return element;
  };
  const squares = rows
    .map((row, rank) => row.map((text, file) => draw(text, file, rank)))
    .toReversed()
    .flat();
  const hasPoints = palaces?.length > 0;
  return html(
    "div",
    {
      class: classes({ board: true, lined: hasPoints, flipped: isFlipped }),
      "data-tradition": figures[0].tradition,
      vars: { files, ranks },
    },
    hasPoints && markings(scene),
    isFlipped ? squares.toReversed() : squares,
    scene.cells && cellLines(scene, isFlipped),
  );
}

/** To be laid over a board. Each of `actions` gets an arrow, or a ring if it has one square, and may be `isFaint`. */
export function arrows(actions, rows, isFlipped) {
  const [files, ranks] = [rows[0].length, rows.length];
  const centre = (name) => {
    const [file, rank] = placeOf(name);
    return isFlipped ? [files - file - 0.5, rank + 0.5] : [file + 0.5, ranks - rank - 0.5];
  };
  const arrow = ({ squares, isFaint }) => {
    const [[x, y], [toX, toY]] = [squares[0], squares.at(-1)].map(centre);
    const length = Math.hypot(toX - x, toY - y);
    const kind = classes({ arrow: true, faint: isFaint, ring: length === 0 });
    if (length === 0) return svg("circle", { class: kind, cx: x, cy: y, r: 0.42 });
    const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const outline = `M.2 -.08H${length - 0.4}v-.16l.4 .24 -.4 .24v-.16H.2z`;
    return svg("path", { class: kind, d: outline, transform: `translate(${x} ${y}) rotate(${angle})` });
  };
  const drawable = actions.filter(({ squares }) => squares.length > 0);
  return svg("svg", { class: "arrows", viewBox: `0 0 ${files} ${ranks}` }, drawable.map(arrow));
}
