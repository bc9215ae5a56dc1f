// The lines of a board whose pieces stand on points: its grid, palaces and river.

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
