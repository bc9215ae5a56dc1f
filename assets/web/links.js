// Text to be copied and sent to someone.

import { button, html } from "./dom.js";

export function copyable(label, text) {
  const field = html("input", { readonly: true, value: text, onfocus: () => field.select() });
  const copy = ({ target }) => {
    field.select();
    // The clipboard's newer interface is withheld from a page that came over plain HTTP.
    target.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  };
  return html("label", { class: "copyable" }, html("span", {}, label), field, button("Copy", copy));
}

export const absolute = (hash) => new URL(hash, location).href;

/** Null unless the page was opened by an address that leads every machine to itself. */
export function localWarning() {
  if (!/^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname)) return null;
  return html(
    "p",
    { class: "notes local" },
    "This link opens only on this machine. For a friend elsewhere, the server must be started with ",
    html("code", {}, "--listen 0.0.0.0"),
    `, and the link must have this machine's network address in place of ${location.hostname}.`,
  );
}
