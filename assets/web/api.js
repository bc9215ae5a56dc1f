// Calls the server. A refusal becomes an error with the server's own words.

const UNREACHABLE = "The server cannot be reached";
const TOO_LARGE = "That is more than the server takes at once, which is 256 KB";

/** An error has a `status` only if the server answered. */
export async function call(path, { body, signal } = {}) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, text;
  try {
    response = await fetch(`api/${path}`, { signal, ...(body && post) });
    text = await response.text();
  } catch (error) {
    throw error.name === "AbortError" ? error : new Error(UNREACHABLE);
  }
  const { ok, status } = response;
  if (ok) return JSON.parse(text);
  // These come from a proxy, with a page of its own.
  if (status >= 502 && status <= 504) throw new Error(UNREACHABLE);
  throw Object.assign(new Error(status === 413 ? TOO_LARGE : text), { status });
}
