// The form for a new game.

import { call } from "./api.js";
import { strangers } from "./board/diagram.js";
import { sidesOf } from "./board/pieces.js";
import { button, complain, fold, html, link, select, show, times } from "./dom.js";
import { address, choiceOf, describe } from "./games.js";
import { startField } from "./pgn.js";
import { picture } from "./picture.js";
import { LEVELS, teamRole } from "./play/words.js";
import { rules } from "./rules.js";
import { savedSettings, saveSettings } from "./storage.js";
import { Study } from "./workbench/study.js";

const SITTERS = { me: "On this screen", friend: "A friend, by link", motley: "motley" };
const CLOCKS = {
  "": "One board",
  60: "Two boards, 1 minute",
  180: "Two boards, 3 minutes",
  300: "Two boards, 5 minutes",
  600: "Two boards, 10 minutes",
};

const field = (label, ...controls) => html("div", { class: "row" }, html("span", {}, label), controls);

function seat(role, index, last) {
  const menu = (name, label, labels, usual) =>
    select(
      { name: name + index, "aria-label": `${role}: ${label}` },
      Object.entries(labels),
      last[name + index] ?? usual,
    );
  const who = menu("who", "player", SITTERS, index === 0 ? "me" : "motley");
  const level = menu("level", "level", LEVELS, "5");
  const name = html("input", {
    name: `name${index}`,
    value: last[`name${index}`],
    maxlength: 40,
    placeholder: "Name",
    "aria-label": `${role}: name`,
  });
  const adapt = () => {
    level.hidden = who.value !== "motley";
    name.hidden = who.value !== "me";
  };
  who.addEventListener("change", adapt);
  adapt();
  return field(role, who, level, name);
}

export async function setup(handle, { fields, signal }) {
  const game = await describe(handle, { signal });
  const last = savedSettings(game.name);
  const [preview, seats, diagrams] = times(3, () => html("div"));
  const [start, study] = [startField(), new Study(signal)];
  const value = (name) => form.elements[name]?.value;
  const options = () => Object.fromEntries(game.options.map(({ name }) => [name, value(name)]));
  const sitters = () =>
    times(seats.children.length, (index) => ({
      who: value(`who${index}`),
      level: Number(value(`level${index}`)),
      name: value(`who${index}`) === "me" ? value(`name${index}`) : "",
    }));

  const draw = (shaped) => {
    show(preview, picture(shaped));
    show(diagrams, strangers(shaped.figures));
  };
  const reshape = async () => {
    const chosen = options();
    const shaped = await describe(handle, { options: chosen, signal });
    if (JSON.stringify(chosen) === JSON.stringify(options())) draw(shaped);
  };
  const seatAll = () => {
    const count = game.options.find(({ setsSeats }) => setsSeats);
    const numbered = count && times(value(count.name), (index) => `Player ${index + 1}`);
    const roles = value("seconds")
      ? times(4, (seat) => teamRole(seat, game.figures))
      : (numbered ?? sidesOf(game.figures));
    const known = { ...last, ...Object.fromEntries(new FormData(form)) };
    if (roles.length !== seats.children.length)
      show(
        seats,
        roles.map((role, index) => seat(role, index, known)),
      );
    assistance.hidden = !sitters().some(({ who }) => who === "friend");
  };
  const create = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      const body = {
        ...choiceOf(handle),
        options: options(),
        seats: sitters(),
        start: (await start.chosen()).text,
        seconds: Number(value("seconds")) || null,
        assistance: assistance.hidden || form.elements.assistance.checked,
      };
      const { key } = await call("tables", { body });
      saveSettings(game.name, { ...Object.fromEntries(new FormData(form)), start: undefined });
      location.hash = `play/${key}`;
    } catch (error) {
      complain(error);
      submit.disabled = false;
    }
  };

  const option = ({ name, values, default: usual }) => {
    const label = name.replace(/(?<=.)[A-Z]/g, " $&");
    const attributes = { name, "aria-label": label, onchange: () => reshape().catch(complain) };
    const labels = values.map((text) => [text, text]);
    return field(label, select(attributes, labels, fields[name] ?? last[name] ?? usual));
  };
  const boards = select({ name: "seconds", "aria-label": "Boards" }, Object.entries(CLOCKS), last.seconds ?? "300");
  const assistance = html(
    "label",
    {},
    html("input", { type: "checkbox", name: "assistance", checked: "assistance" in last }),
    " Allow hints and evaluations, for everyone",
  );
  const submit = html("button", { class: "primary" }, "Start");
  const form = html(
    "form",
    { class: "panel setup", onsubmit: create, onchange: seatAll },
    preview,
    game.options.map(option),
    game.hasPartners && field("Boards", boards),
    seats,
    assistance,
    fold("Start from a FEN or a PGN", { open: "start" in fields }, start.element),
    submit,
    html(
      "div",
      { class: "tools-part" },
      link("Analyse", address("analyse", handle)),
      button("Study", () => study.run(game)),
      game.scene.rows.length > 0 && link("Change the rules", address("invent", handle)),
    ),
  );
  form.elements.start.value = fields.start ?? "";
  seatAll();
  draw(game);
  if (game.options.length > 0) reshape().catch(complain);
  const aside = html("aside", {}, study.element, html("div", { class: "panel" }, rules(game.rules)), diagrams);
  return { title: game.title, element: html("div", { class: "columns" }, form, aside) };
}
