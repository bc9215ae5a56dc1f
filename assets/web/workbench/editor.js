// The editor: a game's text beside its live board.

import { call } from "../api.js";
import { strangers } from "../board/diagram.js";
import { combiner } from "../combiner.js";
import { button, complain, download, fold, html, link, readText, select, show } from "../dom.js";
import { address, allGames, choiceOf, describe, handleOfText } from "../games.js";
import { absolute, copyable } from "../links.js";
import { reference, rules } from "../rules.js";
import { Sandbox } from "./sandbox.js";
import { Study } from "./study.js";
import { TextField } from "./text.js";

/** The text is checked once typing has paused this long. */
const PAUSE_MILLISECONDS = 300;

const EXAMPLE = `[caravan:chess]
description = Camels in place of knights, and a king in the centre wins.
customPiece1 = c:CW
pieceNames = c:camel
startFen = rcbqkbcr/pppppppp/8/8/8/8/PPPPPPPP/RCBQKBCR w KQkq - 0 1
promotionPieceTypes = cbrq
flagPiece = k
flagRegion = d4 e4 d5 e5
`;

/** A game's own text, under a name that does not replace it. */
const copyOf = async (name, signal) => (await describe(name, { signal })).source.replace("[", "[my-");

export async function editor(handle, { signal }) {
  const screen = new Editor(signal);
  screen.text.value = !handle ? EXAMPLE : (choiceOf(handle).rules ?? (await copyOf(handle, signal)));
  await screen.check();
  allGames().then((games) => screen.offer(games), complain);
  return { title: "Invent a game", element: screen.element };
}

class Editor {
  parts = Object.fromEntries(
    ["starts", "tools", "link", "rules", "diagrams"].map((name) => [name, html("div", { class: `${name}-part` })]),
  );
  text = new TextField(() => {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.check(), PAUSE_MILLISECONDS);
    this.parts.tools.inert = true;
  });

  constructor(signal) {
    Object.assign(this, { signal, sandbox: new Sandbox(signal), study: new Study(signal) });
    const { parts, sandbox, text } = this;
    signal.addEventListener("abort", () => clearTimeout(this.timer));
    sandbox.place.showsEveryPiece = true;
    const look = (title, name) => {
      const fill = async () => page.children.length === 1 && page.append(reference((await call("reference"))[name]));
      const page = fold(title, { class: "panel", ontoggle: () => fill().catch(complain) });
      return page;
    };
    const writing = [
      html("div", { class: "panel setup" }, text.element, parts.tools, parts.link),
      this.study.element,
      fold("Start from other games, or from a file", { class: "panel", open: true }, parts.starts),
      look("Every key", "keys"),
      look("How to write a piece's moves", "betza"),
    ];
    this.trial = html(
      "aside",
      { class: "trial", hidden: true },
      sandbox.place.element,
      html("div", { class: "panel" }, sandbox.list.element),
      parts.diagrams,
      fold("The rules in words", { class: "panel", open: true }, parts.rules),
    );
    this.element = html("div", { class: "editor" }, html("aside", {}, writing), this.trial);
  }

  offer(games) {
    const take = (text) => {
      // A step in the history, so that Back returns to the text that this replaces.
      location.hash = address("invent", handleOfText(text));
    };
    const boardGames = games.filter(({ scene }) => scene.rows.length > 0);
    const titles = [["", "Copy a game's text…"], ...boardGames.map(({ name, title }) => [name, title])];
    const copy = ({ target }) => target.value && copyOf(target.value, this.signal).then(take, complain);
    const open = ({ target }) => target.files[0] && readText(target.files[0]).then(take, complain);
    show(
      this.parts.starts,
      select({ "aria-label": "Copy a game's text", onchange: copy }, titles),
      combiner(boardGames, (name) => take(`[mygame:${name}]\ndescription = ${name.replace("+", " with ")}.\n`)),
      html("input", { type: "file", "aria-label": "A file of games", onchange: open }),
    );
  }

  async check() {
    const { text, signal, parts } = this;
    const source = text.value;
    const game = await call("describe", { body: { rules: source }, signal }).catch(({ message }) => ({
      faults: [{ message }],
    }));
    if (source !== text.value || signal.aborted) return;
    const handle = handleOfText(source);
    history.replaceState(null, "", address("invent", handle));
    this.study.close();
    text.remark(game.faults ?? [], game.notes ?? []);
    this.trial.classList.toggle("stale", "faults" in game);
    parts.tools.inert = false;
    const save = button("Download", () => download(`${game.name ?? "mygame"}.ini`, source));
    const uses = !game.faults && [
      link("Play", address("new", handle), { class: "button primary" }),
      button("Study", () => this.study.run({ ...game, handle })),
      link("Analyse", address("analyse", handle)),
    ];
    show(parts.tools, uses, save);
    show(parts.link, !game.faults && copyable("A link that carries these rules", absolute(address("new", handle))));
    if (game.faults) return;
    show(parts.rules, rules(game.rules));
    show(parts.diagrams, strangers(game.figures));
    await this.sandbox.open({ rules: source }).catch(complain);
    this.trial.hidden = false;
  }
}
