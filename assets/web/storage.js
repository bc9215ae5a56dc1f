// What this browser remembers: its games, and the last settings of each game.

const TABLES = "motley.recent.1";
const SETTINGS = "motley.settings.1";

function read(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

function write(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Without storage, the link is the only way back.
  }
}

/** The games that this browser has a seat in, the latest first. */
export const savedTables = () => read(TABLES, []);

const allBut = (key) => savedTables().filter((table) => table.key !== key);

export function remember(table) {
  const began = savedTables().find(({ key }) => key === table.key)?.began ?? Date.now();
  write(TABLES, [{ ...table, began }, ...allBut(table.key)]);
}

export const forget = (key) => write(TABLES, allBut(key));

export const savedSettings = (game) => read(SETTINGS, []).find(([name]) => name === game)?.[1] ?? {};

export const saveSettings = (game, values) =>
  write(SETTINGS, [[game, values], ...read(SETTINGS, []).filter(([name]) => name !== game)]);
