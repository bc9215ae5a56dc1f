// Judges each position of a line in turn, for a graph of the game and marks on its mistakes.

import { call } from "../api.js";
import { html, svg } from "../dom.js";
import { wording } from "../play/words.js";

/** By how much of the point a move gives away, as lichess counts them. */
const FAULTS = [
  { loss: 0.15, mark: "??", name: "a blunder" },
  { loss: 0.1, mark: "?", name: "a mistake" },
  { loss: 0.05, mark: "?!", name: "an inaccuracy" },
];

export class Review {
  /** For each number of actions, the best line from there, or null where nobody is to choose. */
  verdicts = [];

  /** Calls `progress` after each position, until `signal` is aborted. */
  async run(line, view, { signal, progress }) {
    const { log } = view.boards[0];
    Object.assign(this, { line, log });
    for (let at = 0; at <= log.length; at++) {
      const body = { ...line, actions: line.actions.slice(0, at), depth: "glance" };
      const [best] = log[at]?.seat === null ? [] : await call("position/lines", { body, signal });
      const winners = at === log.length && view.result?.winners;
      const verdict = winners ? { expected: winners.length > 0 ? 1 - (winners[0] % 2) : 0.5 } : best;
      this.verdicts.push(verdict?.expected == null ? null : verdict);
      progress();
    }
  }

  /** Of the action with this index. One that chance follows is not judged, since luck would be counted against it. */
  faultOf(index) {
    const [before, after] = this.verdicts.slice(index, index + 2);
    if (!before || !after || before.first[0]?.text === this.log[index].text) return undefined;
    const lost = (before.expected - after.expected) * (this.log[index].seat % 2 ? -1 : 1);
    return FAULTS.find(({ loss }) => lost >= loss);
  }

  get marks() {
    return this.log.map((_, index) => this.faultOf(index)?.mark);
  }

  /** On the last of so many actions. */
  comment(at, figures) {
    const fault = at > 0 && this.faultOf(at - 1);
    const played = () => wording(this.log[at - 1].label, figures);
    return (
      fault && html("p", { class: "comment" }, played(), ` is ${fault.name}. Best was ${this.verdicts[at - 1].san[0]}.`)
    );
  }

  /** White's share of the point is the light part. A click goes to that position. */
  graph(at, stepTo) {
    const width = Math.max(this.log.length, 1);
    const points = this.verdicts.flatMap((verdict, x) => (verdict ? [[x, 1 - verdict.expected]] : []));
    const outline = [[points[0]?.[0] ?? 0, 1], ...points, [points.at(-1)?.[0] ?? 0, 1]].join(" ");
    const rule = (kind, x1, y1, x2, y2) => svg("line", { class: kind, x1, y1, x2, y2 });
    const go = ({ clientX, currentTarget }) => {
      const { left, right } = currentTarget.getBoundingClientRect();
      stepTo(Math.round((width * (clientX - left)) / (right - left)));
    };
    const attributes = { class: "graph", viewBox: `0 0 ${width} 1`, preserveAspectRatio: "none", onpointerup: go };
    return svg(
      "svg",
      { ...attributes, role: "img", "aria-label": "White's chances through the game" },
      svg("rect", { width: this.verdicts.length - 1, height: 1 }),
      svg("polygon", { points: outline }),
      rule("even", 0, 0.5, width, 0.5),
      points.map(([x, y]) => x > 0 && this.faultOf(x - 1) && rule("fault", x, y, x, y)),
      rule("here", at, 0, at, 1),
    );
  }
}
