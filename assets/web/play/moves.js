// The list of a board's actions, with stepping back.

import { button, classes, html, refill } from "../dom.js";
import { shortName, wording } from "./words.js";

/** A run for each turn. Without a board there are no sides, so a turn goes by its seat. */
function turns({ log, scene }) {
  const runs = [];
  log.forEach((entry, index) => {
    const owner = scene.rows.length > 0 ? entry.side : (entry.seat ?? entry.story?.seat);
    if (runs.at(-1)?.owner !== owner) runs.push({ owner, entries: [] });
    runs.at(-1).entries.push({ ...entry, length: index + 1 });
  });
  return runs;
}

/** Calls `step` with -1 or 1 for the arrow keys, and with an infinity for Home and End. */
export function listenToKeys(step, signal) {
  const press = (event) => {
    const change = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!change || event.altKey || event.metaKey || event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    step(change);
  };
  addEventListener("keydown", press, { signal });
}

export class MoveList {
  list = html("div", { class: "moves" });

  /** `stepTo` takes a number of actions, and `stepBy` a change in that number. */
  constructor({ stepTo, stepBy }) {
    const step = (label, name, change) => button(label, () => stepBy(change), { "aria-label": name, title: name });
    const steps = [
      step("«", "To the start", -Infinity),
      step("‹", "Back", -1),
      step("›", "Forward", 1),
      step("»", "To the end", Infinity),
    ];
    this.stepTo = stepTo;
    this.element = html("div", {}, this.list, html("div", { class: "steps" }, steps));
  }

  /** `marks` has a sign such as "?!" for some of the actions, by their index. */
  update(view, state, marks = []) {
    const word = (entry) =>
      button([wording(entry.label, view.figures), marks[entry.length - 1]], () => this.stepTo(entry.length), {
        class: classes({ chance: entry.seat === null, doubted: marks[entry.length - 1] }),
        title: entry.story?.sentence,
        "data-to": entry.length,
      });
    const hasSides = state.scene.rows.length > 0;
    let number = state.firstMove;
    const row = ({ owner, entries }, index) => {
      if (owner === 0 && index > 0) number++;
      const heading = hasSides ? (owner === 0 || index === 0) && `${number}.` : shortName(view, owner);
      const column = !hasSides ? "whole" : owner ? "second" : "first";
      return [heading && html("small", {}, heading), html("span", { class: column }, entries.map(word))];
    };
    refill(this.list, [state.log, state.firstMove, marks], () => turns(state).map(row));
    const [before, now] = [".now", `[data-to="${state.length}"]`].map((selector) => this.list.querySelector(selector));
    if (before === now) return;
    before?.classList.remove("now");
    now?.classList.add("now");
    requestAnimationFrame(() => (this.list.scrollTop = (now?.offsetTop ?? 0) - this.list.clientHeight / 2));
  }
}
