// How an address names a game: by its name, or by "~" and its whole text, so that a link carries the rules.

import { call } from "./api.js";

export function handleOfText(text) {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
  return `~${btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export const handleOfView = ({ game, rules }) => (rules ? handleOfText(rules) : game);

/** The fields by which the server is told of the game. */
export function choiceOf(handle) {
  if (!handle.startsWith("~")) return { game: handle };
  try {
    const bytes = atob(handle.slice(1).replaceAll("-", "+").replaceAll("_", "/"));
    return { rules: new TextDecoder().decode(Uint8Array.from(bytes, (sign) => sign.charCodeAt(0))) };
  } catch {
    throw new Error("the rules in this link are damaged");
  }
}

export async function describe(handle, { options, signal } = {}) {
  const game = await call("describe", { body: { ...choiceOf(handle), options }, signal });
  if (game.faults) throw new Error(`line ${game.faults[0].line} of the game's text: ${game.faults[0].message}`);
  return { ...game, handle };
}

let catalogue;

export function allGames() {
  catalogue ??= call("games").catch((error) => {
    catalogue = undefined;
    throw error;
  });
  return catalogue;
}

/** The address of a screen for a game. Fields without a value are left out. */
export function address(screen, handle, fields = {}) {
  const query = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return `#${screen}/${handle}${query && `?${query}`}`;
}
