// The list of actions, with stepping back.

import { button, classes, html } from "./dom.js";

/** A row for each run of actions by one seat. What chance does goes with the run that it falls in. */
function runs(log) {
  const rows = [];
  log.forEach((entry, index) => {
    const isThrow = entry.seat === null && entry.text.startsWith("dice:");
    const seat = entry.seat ?? (isThrow ? log[index + 1]?.seat : null) ?? rows.at(-1)?.seat;
    if (rows.length === 0 || rows.at(-1).seat !== seat) rows.push({ seat, entries: [] });
    rows.at(-1).entries.push({ ...entry, length: index + 1 });
  });
  return rows;
}

export function moveList({ log, length }, stepTo) {
  const word = (entry) =>
    button(entry.label, () => stepTo(entry.length), {
      class: classes({ now: entry.length === length, chance: entry.seat === null }),
    });
  const row = ({ seat, entries }) => html("span", { class: seat % 2 ? "second" : "first" }, entries.map(word));
  const step = (label, name, to) =>
    button(label, () => stepTo(to), {
      "aria-label": name,
      title: name,
      disabled: to < 0 || to > log.length || to === length,
    });
  const steps = [
    step("«", "To the start", 0),
    step("‹", "Back", length - 1),
    step("›", "Forward", length + 1),
    step("»", "To the end", log.length),
  ];
  return [html("div", { class: "moves" }, runs(log).map(row)), html("div", { class: "steps" }, steps)];
}
