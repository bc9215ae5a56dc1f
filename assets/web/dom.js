// Builds elements. Strings become text nodes, so nothing that a person types is ever read as markup.

const SVG = "http://www.w3.org/2000/svg";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "vars")
      Object.entries(value).forEach(([key, text]) => element.style.setProperty(`--${key}`, text));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const show = (parent, ...children) => parent.replaceChildren(...present(children));

export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

let troubleTimer;

/** Shows what went wrong for a few seconds. */
export function complain(error) {
  if (error.name === "AbortError") return;
  const note = document.getElementById("trouble");
  note.textContent = error.message;
  note.hidden = false;
  clearTimeout(troubleTimer);
  troubleTimer = setTimeout(() => (note.hidden = true), 6000);
}
