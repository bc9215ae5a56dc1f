// A board on which one person acts for everyone. The server keeps nothing of it, so each request carries the whole line.

import { call } from "../api.js";
import { complain } from "../dom.js";
import { MoveList } from "../play/moves.js";
import { Place } from "../play/place.js";

export class Sandbox {
  /** The game, its options, its start, and the actions after that. */
  line = null;
  /** The number of actions that is shown, or is about to be. */
  at = 0;
  view = null;
  requests = 0;
  marks = [];

  /** `changed` is called after each new view. */
  constructor(signal, changed = () => {}) {
    const preview = async (action) => (await this.ask(this.after(action))).boards[0].actions;
    const place = new Place(0, { play: (action) => this.play(action), preview, signal });
    const list = new MoveList({ stepTo: (at) => this.stepTo(at), stepBy: (change) => this.stepBy(change) });
    Object.assign(this, { signal, changed, place, list });
  }

  ask(body) {
    return call("position", { body, signal: this.signal });
  }

  after(action) {
    return { ...this.line, actions: [...this.line.actions.slice(0, this.view.boards[0].length), action] };
  }

  /** Shows a line after so many actions, or at its end. Its start may be a PGN. Returns the view, unless a later one is due. */
  async open(line, at) {
    const request = ++this.requests;
    const view = await this.ask({ ...line, at });
    if (request !== this.requests) return null;
    const { log, length } = view.boards[0];
    const { game, rules } = line;
    this.line = { game, rules, options: view.options, start: view.start ?? "", actions: log.map(({ text }) => text) };
    Object.assign(this, { view, at: length });
    this.place.update(view);
    this.changed(view);
    this.listMoves();
    return view;
  }

  listMoves() {
    this.list.update(this.view, this.view.boards[0], this.marks);
  }

  /** Any but the line's next action starts a new line from here. Resolves to whether it was legal. */
  async play(action) {
    const { length } = this.view.boards[0];
    try {
      await (action === this.line.actions[length] ? this.open(this.line, length + 1) : this.open(this.after(action)));
      return true;
    } catch (error) {
      complain(error);
      return false;
    }
  }

  stepTo(at) {
    this.at = Math.max(0, Math.min(at, this.line.actions.length));
    this.open(this.line, this.at).catch(complain);
  }

  stepBy(change) {
    this.stepTo(this.at + change);
  }
}
