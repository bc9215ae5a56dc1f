// The field into which a move is typed.

import { html } from "../dom.js";

/** `play` resolves to whether the move was taken. */
export function typing(play) {
  const field = html("input", {
    placeholder: "Or type a move",
    "aria-label": "Type a move",
    autocapitalize: "off",
    autocomplete: "off",
  });
  const enter = async (event) => {
    event.preventDefault();
    const text = field.value;
    if (text.trim() && (await play(text)) && field.value.startsWith(text)) field.value = field.value.slice(text.length);
  };
  return html("form", { class: "typing", onsubmit: enter }, field);
}
