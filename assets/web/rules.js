// A page of rules, or of the reference.

import { html } from "./dom.js";

export function rules(markup) {
  const text = html("div", { class: "rules" });
  // The server makes this markup from Markdown, and lets no tag of a visitor's through.
  text.innerHTML = markup;
  for (const link of text.querySelectorAll("a")) {
    const other = link.getAttribute("href").match(/^([\w-]+)\.md/)?.[1];
    if (other) link.href = `#new/${other}`;
    else link.replaceWith(link.textContent);
  }
  return text;
}

/** The same without any link, for a page whose links lead to the manual and not to games. */
export function reference(markup) {
  const text = rules(markup);
  for (const link of text.querySelectorAll("a")) link.replaceWith(link.textContent);
  return text;
}
