// Picks two games to be played as one.

import { button, html, select } from "./dom.js";

/** Calls `take` with the name of the combination, as in A+B. */
export function combiner(games, take) {
  const titles = games
    .map(({ name, title }) => [name, title])
    .toSorted(([, one], [, other]) => one.localeCompare(other));
  const parts = [
    select({ "aria-label": "First game" }, titles, "doublemove"),
    select({ "aria-label": "Second game" }, titles, "crazyhouse"),
  ];
  const combine = button("Combine", () => take(parts.map(({ value }) => value).join("+")));
  return html("div", { class: "combiner" }, parts[0], "+", parts[1], combine);
}
