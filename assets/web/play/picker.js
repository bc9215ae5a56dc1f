// What has been picked up on a board, and which action a tap or a drag means. All that is known of one is its spelling.

import { partsOf } from "./words.js";

/** A move that leaves its piece where it is, and does nothing else. */
export const isPass = ({ text, squares }) => squares.length === 2 && text.split(",")[0] === squares[0].repeat(2);

export const originOf = (action) =>
  action.drop ? `@${action.drop}` : action.squares.length > 1 && !isPass(action) ? action.squares[0] : null;

/** Whether it spends a right or does more than it shows, and so is never played unasked. */
const isSpecial = ({ text, squares, gate }) =>
  Boolean(gate) || squares.length > 2 || (squares.length === 2 && partsOf(text)[0] !== "");

/** The spelling without the wall that goes with it. */
const moveOf = ({ text }) => text.split(",")[0];

const distinct = (actions) => [...new Map(actions.map((action) => [moveOf(action), action])).values()];

export class Picker {
  actions = [];
  /** A square, or "@X" for a piece in hand. */
  selected = null;
  /** The actions that a move could mean, until one is chosen. */
  doubts = [];
  /** The actions of a chosen move, which differ in their wall. */
  walls = [];

  constructor(play) {
    this.play = play;
  }

  /** What is picked up stays so while it can still be played. `hasOneKind` lets a tap drop a piece. */
  offer(actions, hasOneKind) {
    const isOpen = (action) => actions.some(({ text }) => text === action.text);
    Object.assign(this, { actions, hasOneKind, doubts: this.doubts.filter(isOpen), walls: this.walls.filter(isOpen) });
    if (!this.mayLift(this.selected)) this.selected = null;
  }

  clear() {
    Object.assign(this, { selected: null, doubts: [], walls: [] });
  }

  mayLift(square) {
    return square !== null && this.walls.length === 0 && this.actions.some((action) => originOf(action) === square);
  }

  /** The actions that one more tap could finish. */
  get open() {
    const placings = this.actions.filter(({ squares }) => squares.length === 1);
    const own = this.actions.filter((action) => originOf(action) === this.selected);
    if (this.selected) return this.hasOneKind ? [...own, ...placings] : own;
    const isPlain = this.hasOneKind || placings.length === this.actions.length;
    return isPlain && new Set(placings.map(originOf)).size === 1 ? placings : [];
  }

  /** For each square that a tap would act on, whether only special actions lead there. */
  get targets() {
    if (this.walls.length > 0) return new Map(this.walls.map(({ wall }) => [wall, false]));
    const open = this.open.toSorted((one, other) => isSpecial(other) - isSpecial(one));
    const targets = new Map(open.map((action) => [action.squares.at(-1), isSpecial(action)]));
    targets.delete(this.selected);
    return targets;
  }

  /** What the selected piece can do without going anywhere. */
  get onTheSpot() {
    const stays = ({ drop, squares }) => !drop && squares[0] === this.selected && squares.at(-1) === this.selected;
    return distinct(this.actions.filter((action) => stays(action) && !isPass(action)));
  }

  lift(square) {
    this.clear();
    this.selected = square;
  }

  tap(square) {
    if (this.walls.length > 0) {
      const chosen = this.walls.find(({ wall }) => wall === square);
      this.clear();
      if (chosen) this.play(chosen.text);
    } else if (this.doubts.length > 0 || square === this.selected) this.clear();
    else if (this.targets.has(square)) this.drop(square);
    else if (this.actions.some(({ drop, squares }) => (drop ? `@${drop}` : squares[0]) === square)) this.lift(square);
    else this.clear();
  }

  /** Ends a drag. One that ends where it began leaves the piece selected. */
  drop(square) {
    if (square === this.selected) return;
    const meant = distinct(this.open.filter(({ squares }) => squares.at(-1) === square));
    if (meant.length === 0) this.clear();
    else if (meant.length === 1 && !isSpecial(meant[0])) this.choose(meant[0]);
    else this.doubts = meant;
  }

  choose(action) {
    this.clear();
    const ways = this.actions.filter((other) => moveOf(other) === moveOf(action));
    if (ways.length > 1) this.walls = ways;
    else this.play(action.text);
  }
}
