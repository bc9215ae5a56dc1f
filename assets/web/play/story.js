// What chance and the special rules have done since the viewer last decided anything, and what the board's marks mean.

import { square } from "../board/board.js";
import { card, dice } from "../board/props.js";
import { html } from "../dom.js";
import { partsOf, shortName } from "./words.js";

const FOR_SPECTATORS = 4;

/** The latest first. Each stays in sight until the viewer has acted again. */
export function story(view, { log, length }) {
  const played = log.slice(0, length);
  const own = played.findLastIndex(({ seat }) => view.seats[seat]?.isMine);
  const told = played.slice(Math.max(own, 0)).filter(({ story }) => story);
  const line = ({ text, seat, story }) => {
    const [kind, detail] = partsOf(text);
    const shown = seat === null && { dice, card }[kind]?.(detail, view.figures);
    const words = html("span", {}, html("b", {}, shortName(view, story.seat)), `${story.sentence}.`);
    return html("li", { "data-seat": story.seat }, shown, words);
  };
  return (view.seat === null ? told.slice(-FOR_SPECTATORS) : told).toReversed().map(line);
}

/** The lines of a scene's legend that explain a mark, with the mark as the board draws it. */
export function legend(scene) {
  const drawn = (part, index) => (index % 2 ? square(part, []) : part);
  const marked = scene.legend.map((line) => line.split(/(?<=^| )([$_])(?= )/)).filter((parts) => parts.length > 1);
  return marked.map((parts) => html("p", { class: "notes" }, parts.map(drawn), "."));
}
