// The page that an invitation opens.

import { call } from "../api.js";
import { complain, html } from "../dom.js";
import { rules } from "../rules.js";
import { assistanceOf } from "./friends.js";
import { fullName, roleOf } from "./words.js";

export function invitation(key, view, game) {
  const { seat } = view.invitation;
  const name = html("input", { name: "name", maxlength: 40, placeholder: "Your name", "aria-label": "Your name" });
  const submit = html("button", { class: "primary" }, "Join");
  const join = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      location.replace(`#play/${(await call(`tables/${key}/join`, { body: { name: name.value } })).key}`);
    } catch (error) {
      complain(error);
      submit.disabled = false;
    }
  };
  const others = view.seats.flatMap(({ isOpen }, other) => (isOpen || other === seat ? [] : fullName(view, other)));
  const offer =
    seat === null
      ? html(
          "p",
          {},
          "This seat is taken. If you took it, the game is on the first page of that browser. You can also ",
          html("a", { href: `#play/${view.spectatorKey}` }, "watch"),
          ".",
        )
      : [
          html("p", {}, `You are invited to play ${roleOf(view, seat)}.`),
          others.length > 0 && html("p", { class: "notes" }, `At the table: ${others.join("; ")}.`),
          assistanceOf(view),
          name,
          submit,
        ];
  return html(
    "div",
    { class: "columns" },
    html("form", { class: "panel setup", onsubmit: join }, offer),
    html("div", { class: "panel" }, rules(game.rules)),
  );
}
