// The form for a new game.

import { call } from "./api.js";
import { complain, html, show, times } from "./dom.js";
import { picture } from "./gallery.js";
import { rules, strangers } from "./sidebar.js";

const SITTERS = { me: "On this screen", friend: "A friend, by link", motley: "motley" };
const LEVELS = { 0: "Beginner", 5: "Casual", 10: "Club", 15: "Strong", 20: "Full strength" };
const CLOCKS = {
  "": "One board",
  60: "Two boards, 1 minute",
  180: "Two boards, 3 minutes",
  300: "Two boards, 5 minutes",
  600: "Two boards, 10 minutes",
};
const TEAM_ROLES = ["Board 1 White", "Board 1 Black", "Board 2 White", "Board 2 Black"];

function select(name, labels, chosen) {
  const option = ([value, label]) => html("option", { value, selected: value === chosen }, label);
  return html("select", { name, "aria-label": name }, labels.map(option));
}

const field = (label, ...controls) => html("div", { class: "row" }, html("span", {}, label), controls);

function seat(role, index) {
  const who = select(`who${index}`, Object.entries(SITTERS), index === 0 ? "me" : "motley");
  const level = select(`level${index}`, Object.entries(LEVELS), "5");
  const name = html("input", {
    name: `name${index}`,
    maxlength: 40,
    placeholder: "Name",
    "aria-label": `${role}'s name`,
  });
  const adapt = () => {
    level.hidden = who.value !== "motley";
    name.hidden = who.value !== "me";
  };
  who.addEventListener("change", adapt);
  adapt();
  return field(role, who, level, name);
}

export function setup(game) {
  const seats = html("div");
  const count = game.options.find(({ setsSeats }) => setsSeats);
  const value = (name) => form.elements[name]?.value;
  const seatAll = () => {
    const roles = value("seconds")
      ? TEAM_ROLES
      : count
        ? times(value(count.name), (index) => `Player ${index + 1}`)
        : ["White", "Black"];
    if (roles.length !== seats.children.length) show(seats, roles.map(seat));
  };
  const start = (event) => {
    event.preventDefault();
    const body = {
      game: game.name,
      options: Object.fromEntries(game.options.map(({ name }) => [name, value(name)])),
      seats: times(seats.children.length, (index) => ({
        who: value(`who${index}`),
        level: Number(value(`level${index}`)),
        name: value(`name${index}`),
      })),
      start: value("start"),
      seconds: Number(value("seconds")) || null,
    };
    call("tables", { body }).then(({ key }) => (location.hash = `play/${key}`), complain);
  };
  const form = html(
    "form",
    { class: "panel setup", onsubmit: start, onchange: seatAll },
    picture(game),
    game.options.map(({ name, values, default: usual }) =>
      field(
        name.replace(/(?<=.)[A-Z]/g, " $&"),
        select(
          name,
          values.map((text) => [text, text]),
          usual,
        ),
      ),
    ),
    game.hasPartners && field("Boards", select("seconds", Object.entries(CLOCKS), "300")),
    seats,
    html(
      "details",
      {},
      html("summary", {}, "Start from a FEN or a PGN"),
      html("textarea", { name: "start", rows: 3, "aria-label": "FEN or PGN" }),
    ),
    html("button", { class: "primary" }, "Start"),
  );
  seatAll();
  return html(
    "div",
    { class: "columns" },
    form,
    html("aside", {}, html("div", { class: "panel" }, rules(game)), strangers(game.figures)),
  );
}
