// A field for a FEN or a PGN, which may be pasted or read from a file, and may hold many games.

import { call } from "./api.js";
import { complain, html, readText, select, show } from "./dom.js";

function titleOf({ tags }, index) {
  const known = (name) => tags[name]?.replace(/^[?.]+$/, "");
  const players = known("White") || known("Black") ? `${tags.White ?? "?"} – ${tags.Black ?? "?"}` : "";
  return `${index + 1}. ${[players, known("Result"), known("Date")].filter(Boolean).join(", ")}`;
}

/** `chosen` resolves to the text of one game or position, and to the name of its game if its tags give one. */
export function startField() {
  const area = html("textarea", { name: "start", rows: 3, "aria-label": "FEN or PGN", spellcheck: "false" });
  const picker = html("div");
  let reading = { text: "", games: Promise.resolve([]) };
  const offer = (games) => {
    const titles = games.map((game, index) => [index, titleOf(game, index)]);
    show(picker, games.length > 1 && select({ "aria-label": "Which game of the file" }, titles));
    return games;
  };
  const read = () => {
    const text = area.value;
    if (text !== reading.text) {
      const games = /^\s*\[|\./.test(text) ? call("pgn", { body: { text } }) : Promise.resolve([]);
      reading = { text, games: games.then((found) => (text === reading.text ? offer(found) : found)) };
    }
    return reading.games;
  };
  const open = async ({ target }) => {
    if (target.files[0]) area.value = await readText(target.files[0]);
    await read();
  };
  area.addEventListener("input", () => read().catch(complain));
  const file = { type: "file", "aria-label": "A file of games", onchange: (event) => open(event).catch(complain) };
  const chosen = async () => {
    const games = await read();
    return games[picker.firstChild?.value ?? 0] ?? { text: area.value, game: null };
  };
  return { element: html("div", { class: "start" }, area, html("input", file), picker), chosen };
}
