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

/** A button that changes the game. The second click of a double click would land on whatever has taken its place. */
export const actionButton = (label, act, attributes) => button(label, ({ detail }) => detail < 2 && act(), attributes);

export const link = (label, href, attributes = {}) => html("a", { class: "button", href, ...attributes }, label);

export const fold = (summary, attributes, ...children) =>
  html("details", attributes, html("summary", {}, summary), children);

/** `labels` are pairs of a value and its text. */
export function select(attributes, labels, chosen) {
  const option = ([value, label]) => html("option", { value, selected: value === chosen }, label);
  return html("select", attributes, labels.map(option));
}

const shown = new WeakMap();

/** Fills an element anew only if `facts` have changed, so that a press or a choice in progress is not lost. */
export function refill(parent, facts, make) {
  const text = JSON.stringify(facts);
  if (shown.get(parent) !== text) show(parent, make());
  shown.set(parent, text);
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** Unlike a file's own `text`, this heeds a byte-order mark. */
export function readText(file) {
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
  });
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

let troubleTimer;

/** Shows what went wrong for a few seconds. */
export function complain(error) {
  if (error.name === "AbortError") return;
  const note = document.getElementById("trouble");
  note.textContent = capitalised(error.message);
  note.hidden = false;
  clearTimeout(troubleTimer);
  troubleTimer = setTimeout(() => (note.hidden = true), 6000);
}

export const stopComplaining = () => (document.getElementById("trouble").hidden = true);
