// One board with its two players, and what the visitor has picked up on it.

import { board, listen } from "./board.js";
import { buttons, choices, originOf, request } from "./choices.js";
import { classes, html, show } from "./dom.js";
import { hand, heldCards, luck, scorePad } from "./props.js";

export const seatName = ({ role, name }) => (name ? `${name} (${role})` : role);

function clock({ milliseconds, isTicking }) {
  return milliseconds !== null && html("time", { "data-left": milliseconds, "data-since": isTicking && Date.now() });
}

export function tickClocks() {
  for (const clock of document.querySelectorAll("time[data-left]")) {
    const { left, since } = clock.dataset;
    const seconds = Math.max(0, Math.ceil((left - (since ? Date.now() - since : 0)) / 1000));
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}

export class Place {
  element = html("section", { class: "place" });
  selected = null;
  /** The actions that a click could mean, until one is chosen. */
  doubts = [];
  hinted = [];
  isTurned = false;

  constructor(index, play) {
    this.index = index;
    this.play = play;
    listen(this.element, { touch: (square) => this.touch(square), release: (square) => this.touch(square) });
  }

  update(view) {
    const state = view.boards[this.index];
    const isStillOpen = (action) => state.actions.some(({ text }) => text === action.text);
    if (!state.actions.some((action) => originOf(action) === this.selected)) this.selected = null;
    if (state.length !== this.state?.length) this.hinted = [];
    Object.assign(this, { view, state, doubts: this.doubts.filter(isStillOpen) });
    // A move on the other board must not disturb what is being done on this one.
    const look = JSON.stringify([
      state,
      view.result,
      view.seats.map(({ name, isOpen }) => [name, isOpen]),
      this.isTurned,
      view.seats[2 * this.index + (state.actor % 2)]?.isTicking,
    ]);
    if (look !== this.look) this.draw();
    this.look = look;
  }

  /** Returns whether a piece was picked up. */
  touch(square) {
    const { actions } = this.state;
    const meant = actions.filter((action) => originOf(action) === this.selected && action.squares.at(-1) === square);
    const isSure = meant.length === 1 && (this.selected ? this.selected !== square : !actions.some(originOf));
    if (isSure) {
      this.selected = null;
      this.play(meant[0].text);
    } else if (this.selected && this.selected !== square && meant.length > 0) {
      this.doubts = meant;
    } else {
      const onTheSpot = actions.filter(
        ({ drop, squares }) => !drop && squares[0] === square && squares.at(-1) === square,
      );
      this.selected = actions.some((action) => originOf(action) === square) ? square : null;
      this.doubts = onTheSpot;
    }
    this.draw();
    return this.selected === square;
  }

  get isFlipped() {
    const own = [0, 1].map((side) => this.view.seats[2 * this.index + side].isMine);
    const other = [0, 1].map((side) => this.view.seats[2 * (1 - this.index) + side]?.isMine);
    const byPartner = other[0] || (!other[1] && this.index === 1);
    const natural = own[0] && own[1] ? !this.view.knowsAll && this.view.seat === 1 : own[1] || (!own[0] && byPartner);
    return Boolean(natural) !== this.isTurned;
  }

  player(side) {
    const { scene, actor, actions } = this.state;
    const seat = 2 * this.index + side;
    const isMine = actor === seat && actions.length > 0;
    const droppable = isMine ? [...new Set(actions.map(({ drop }) => drop ?? ""))].join("") : "";
    const letters = scene.hands?.[side] || (side ? droppable.toLowerCase() : droppable);
    const sitter = this.view.seats[seat];
    const line = [
      html("span", { class: `name ${side ? "black" : "white"}` }, sitter.name || sitter.role),
      hand(letters, this.view.figures, { isMine, selected: this.selected }),
      clock(sitter),
    ];
    return html(
      "div",
      { class: classes({ player: true, acting: actor === seat }) },
      html("div", {}, line),
      scene.cards && heldCards(scene.cards[side]),
    );
  }

  squares() {
    const { scene, actions, marked } = this.state;
    const isOpen = (action) => originOf(action) === this.selected && (this.selected || !actions.some(originOf));
    const targets = new Set(actions.filter(isOpen).map(({ squares }) => squares.at(-1)));
    const origins = new Set(actions.map(originOf));
    const flagsOf = (name) => ({
      last: marked.includes(name),
      selected: name === this.selected,
      target: targets.has(name) && name !== this.selected,
      movable: origins.has(name),
      hinted: this.hinted.includes(name),
    });
    return board(scene.rows, this.view.figures, { isFlipped: this.isFlipped, flagsOf, hasLabels: true });
  }

  prompt() {
    const { seats, result } = this.view;
    const { actor, actions, length, log } = this.state;
    if (length < log.length) return "You are looking back. Step to the end to go on.";
    if (result) {
      const winners = result.winners.map((seat) => seatName(seats[seat])).join(" and ");
      return `${winners ? `${winners} won` : "Drawn"}: ${result.reason.replaceAll("-", " ")}`;
    }
    if (seats.some(({ isOpen }) => isOpen)) return "Waiting for a friend to join";
    if (actor === null) return "No move is possible here until a piece arrives";
    if (actions.length === 0) return `Waiting for ${seatName(seats[actor])}`;
    return `${seats[actor].role}, your turn: ${this.doubts.length > 0 && this.selected ? "choose" : request(actions)}`;
  }

  draw() {
    const { scene, actions, actor, log, length } = this.state;
    const context = { play: this.play, figures: this.view.figures, isWhite: actor % 2 === 0 };
    const [top, bottom] = this.isFlipped ? [0, 1] : [1, 0];
    const pad = () =>
      scorePad(scene.standings, (seat) => this.view.seats[seat].name || this.view.seats[seat].role, actor);
    const desk = [
      html("p", { class: classes({ prompt: true, mine: actions.length > 0 }), role: "status" }, this.prompt()),
      luck(log.slice(0, length), scene, actor),
      this.doubts.length > 0 ? buttons(this.doubts, context) : choices(actions, context),
      scene.notes.length > 0 && html("p", { class: "notes" }, scene.notes.join(". ")),
    ];
    const field = scene.rows.length > 0 ? [this.player(top), this.squares(), this.player(bottom)] : pad();
    show(this.element, html("div", { class: "field" }, field), html("div", { class: "desk panel" }, desk));
    this.element.dataset.length = log.length;
    tickClocks();
  }
}
