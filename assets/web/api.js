// Calls the server. A refusal becomes an error with the server's own words.

export async function call(path, { body, signal } = {}) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { signal, ...(body && post) });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response.json();
}

const RECENT = "motley.recent.1";

/** The games that this browser has a seat in, the latest first. */
export function recentTables() {
  try {
    return JSON.parse(localStorage.getItem(RECENT)) ?? [];
  } catch {
    return [];
  }
}

export function remember(table) {
  const others = recentTables().filter(({ key }) => key !== table.key);
  try {
    localStorage.setItem(RECENT, JSON.stringify([table, ...others]));
  } catch {
    // Without storage, the link is the only way back.
  }
}
