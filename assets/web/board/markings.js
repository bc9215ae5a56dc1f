// The lines on a board: the grid, palaces and river of one whose pieces stand on points, and the cells of grid chess.

import { svg, times } from "../dom.js";

/** To be laid under the squares. Both halves are alike, so it is the same from either side. */
export function markings({ rows, palaces, hasRiver }) {
  const [files, ranks] = [rows[0].length, rows.length];
  const [right, bottom, bank] = [files - 1, ranks - 1, ranks / 2 - 1];
  const file = (x) =>
    hasRiver && x > 0 && x < right ? `M${x} 0V${bank}M${x} ${bank + 1}V${bottom}` : `M${x} 0V${bottom}`;
  const cross = ([x, rank]) => `M${x - 1} ${bottom - rank - 1}l2 2m0 -2l-2 2`;
  const lines = [...times(ranks, (y) => `M0 ${y}H${right}`), ...times(files, file), ...palaces.map(cross)];
  const word = (text, share) => svg("text", { x: right * share, y: bank + 0.68 }, text);
  return svg(
    "svg",
    { class: "markings", viewBox: `-0.5 -0.5 ${files} ${ranks}`, "aria-hidden": "true" },
    svg("path", { d: lines.join("") }),
    hasRiver && [word("楚 河", 0.25), word("漢 界", 0.75)],
  );
}

/** To be laid over the squares. */
export function cellLines({ rows, cells: [fileShift, rankShift] }, isFlipped) {
  const [files, ranks] = [rows[0].length, rows.length];
  const borders = (count, shift) => times(count, (line) => line).filter((line) => line > 0 && (line + shift) % 2 === 0);
  const lines = [
    ...borders(files, fileShift).map((file) => `M${isFlipped ? files - file : file} 0V${ranks}`),
    ...borders(ranks, rankShift).map((rank) => `M0 ${isFlipped ? rank : ranks - rank}H${files}`),
  ];
  return svg(
    "svg",
    { class: "markings cells", viewBox: `0 0 ${files} ${ranks}`, "aria-hidden": "true" },
    svg("path", { d: lines.join("") }),
  );
}
