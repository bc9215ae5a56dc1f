// A game in progress: keeps its view fresh, and sends what the visitor does.

import { call, remember } from "./api.js";
import { button, complain, html, show } from "./dom.js";
import { moveList } from "./moves.js";
import { Place, seatName, tickClocks } from "./place.js";
import { copyable, linkTo, rules, strangers } from "./sidebar.js";

const RETRY_MILLISECONDS = 2000;

export async function openTable(main, { key, findGame, entitle, signal }) {
  const view = await call(`tables/${key}`, { signal });
  const game = await findGame(view.game);
  entitle(game.title);
  if (view.invitation) return show(main, invitation(key, view, game));
  const table = new Table(key, view, game, signal);
  show(main, table.element);
  table.update(view);
  table.follow();
}

function invitation(key, { invitation, seats, spectatorKey }, game) {
  const name = html("input", { name: "name", maxlength: 40, placeholder: "Your name", "aria-label": "Your name" });
  const join = (event) => {
    event.preventDefault();
    call(`tables/${key}/join`, { body: { name: name.value } }).then(
      (seat) => location.replace(`#play/${seat.key}`),
      complain,
    );
  };
  const offer =
    invitation.seat === null
      ? html(
          "p",
          {},
          "This seat is taken. If you took it, the game is on the first page of that browser. You can also ",
          html("a", { href: linkTo(spectatorKey) }, "watch"),
          ".",
        )
      : [
          html("p", {}, `You are invited to play ${seats[invitation.seat].role}.`),
          name,
          html("button", { class: "primary" }, "Join"),
        ];
  return html(
    "div",
    { class: "columns" },
    html("form", { class: "panel setup", onsubmit: join }, offer),
    html("div", { class: "panel" }, rules(game)),
  );
}

class Table {
  parts = Object.fromEntries(
    ["invitations", "moves", "tools", "lines", "links", "curtain"].map((name) => [
      name,
      html("div", { class: `${name}-part` }),
    ]),
  );
  /** The number of actions that the visitor has stepped back to. */
  at = null;
  isAnalysing = false;

  constructor(key, view, game, signal) {
    Object.assign(this, {
      key,
      game,
      signal,
      revealedTo: view.seats.filter(({ isMine }) => isMine).length > 1 ? null : view.seat,
    });
    this.places = view.boards.map((_, board) => new Place(board, (action) => this.send("act", { board, action })));
    const { invitations, moves, tools, lines, links, curtain } = this.parts;
    const sidebar = [
      invitations,
      html("div", { class: "panel" }, moves, this.typing(), tools, lines),
      strangers(view.figures),
      html("details", { class: "panel", open: true }, html("summary", {}, "How to play"), rules(game)),
      html("details", { class: "panel" }, html("summary", {}, "Links and export"), links),
    ];
    const places = html(
      "div",
      { class: "places" },
      this.places.map(({ element }) => element),
    );
    this.element = html(
      "div",
      { class: `table boards-${this.places.length}` },
      places,
      html("aside", {}, sidebar),
      curtain,
    );
    const ticking = setInterval(tickClocks, 200);
    signal.addEventListener("abort", () => clearInterval(ticking));
    addEventListener("keydown", (event) => this.step(event), { signal });
  }

  get board() {
    return Math.max(
      0,
      this.view.boards.findIndex(({ actions }) => actions.length > 0),
    );
  }

  async follow() {
    while (!this.signal.aborted) {
      try {
        const view = await call(`tables/${this.key}?after=${this.view.version}`, { signal: this.signal });
        if (view.version === this.view.version) continue;
        if (this.at === null) this.update(view);
        else await this.stepTo(this.at);
      } catch (error) {
        complain(error.name === "TypeError" ? new Error("The server cannot be reached. Trying again.") : error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  }

  ask(what, body) {
    return call(`tables/${this.key}/${what}`, { body, signal: this.signal });
  }

  /** Returns whether the server agreed. */
  async send(what, body = {}) {
    try {
      const [known, view] = [this.view.version, await this.ask(what, body)];
      this.at = null;
      if (this.view.version === known || this.view.version < view.version) this.update(view);
      return true;
    } catch (error) {
      complain(error);
      return false;
    }
  }

  async stepTo(length) {
    const view = await call(`tables/${this.key}?at=${length}`, { signal: this.signal });
    this.at = length < view.boards[0].log.length ? length : null;
    this.update(view);
  }

  step({ key, target }) {
    const length = this.view.boards[0].length + { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (length >= 0 && target.tagName !== "INPUT") this.stepTo(length).catch(complain);
  }

  typing() {
    const field = html("input", {
      placeholder: "Or type a move",
      "aria-label": "Type a move",
      autocapitalize: "off",
      autocomplete: "off",
    });
    const enter = async (event) => {
      event.preventDefault();
      if (await this.send("act", { board: this.board, action: field.value })) field.value = "";
    };
    return html("form", { class: "typing", onsubmit: enter }, field);
  }

  async hint() {
    const place = this.places[this.board];
    const actions = await this.ask("hint", { board: this.board });
    place.hinted = actions.flatMap(({ squares }) => squares);
    place.draw();
    show(
      this.parts.lines,
      html("p", { class: "hint" }, `motley would play ${actions.map(({ text }) => text).join(" ")}`),
    );
  }

  async analyse() {
    const view = this.view;
    const lines = this.isAnalysing ? await this.ask("analysis", { board: this.board, at: this.at }) : [];
    const line = ({ score, turns }) => html("p", { class: "line" }, html("b", {}, score), turns.slice(0, 8).join(" "));
    if (view === this.view) show(this.parts.lines, this.isAnalysing && lines.map(line));
  }

  tools() {
    const { mayUndo, mayResign, hasSecrets, boards, result } = this.view;
    const change = (update) => () => {
      update();
      this.update(this.view);
    };
    return [
      button("Hint", () => this.hint().catch(complain), { disabled: boards[this.board].actions.length === 0 }),
      mayUndo && button("Undo", () => this.send("undo")),
      !hasSecrets &&
        button(
          "Evaluate",
          change(() => (this.isAnalysing = !this.isAnalysing)),
          { "aria-pressed": String(this.isAnalysing) },
        ),
      boards[0].scene.rows.length > 0 &&
        button(
          "Flip",
          change(() => this.places.forEach((place) => (place.isTurned = !place.isTurned))),
        ),
      mayResign && button("Resign", () => confirm("Resign this game?") && this.send("resign")),
      result && html("a", { class: "button primary", href: `#new/${this.game.name}` }, "New game"),
    ];
  }

  /** Two people at one screen must not see each other's secrets. */
  curtain() {
    const { knowsAll, seat, seats } = this.view;
    const lift = () => {
      this.revealedTo = seat;
      this.update(this.view);
    };
    const isDrawn = !knowsAll && seat !== null && seat !== this.revealedTo;
    return (
      isDrawn &&
      html(
        "div",
        { class: "curtain" },
        html("p", {}, `Hand the screen to ${seatName(seats[seat])}.`),
        button("I am ready", lift, { class: "primary" }),
      )
    );
  }

  update(view) {
    this.view = view;
    const { seats, boards, knowsAll, spectatorKey, result } = view;
    const { invitations, moves, tools, links, curtain } = this.parts;
    this.places.forEach((place) => place.update(view));
    const invited = seats
      .filter(({ invitation }) => invitation)
      .map(({ role, invitation }) => copyable(`Send this link to ${role}`, linkTo(invitation)));
    show(invitations, invited.length > 0 && html("div", { class: "panel" }, invited));
    show(
      moves,
      moveList(boards[0], (length) => this.stepTo(length).catch(complain)),
    );
    const list = moves.firstChild;
    list.scrollTop = (list.querySelector(".now")?.offsetTop ?? 0) - list.clientHeight / 2;
    show(tools, this.tools());
    const pgn = knowsAll
      ? html("a", { href: `api/tables/${this.key}/pgn`, download: `${this.game.name}.pgn` }, "Download the PGN")
      : "The PGN is secret until the end.";
    show(
      links,
      view.seat !== null && copyable("Your own link", linkTo(this.key)),
      copyable("For spectators", linkTo(spectatorKey)),
      boards.map(({ fen }) => fen && copyable("FEN", fen)),
      html("p", {}, pgn),
    );
    show(curtain, this.curtain());
    this.analyse().catch(complain);
    const players = seats.map(({ name, role }) => name || role).join(", ");
    if (view.seat !== null) remember({ key: this.key, title: this.game.title, players, isOver: result !== null });
  }
}
