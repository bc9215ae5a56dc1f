// Keeps a view fresh. A browser has only six connections to a server, so one of its tabs waits for news and the others ask.

const ASKING_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 2000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Calls `refresh` for ever, with `mayWait` while this tab is the one that was last opened or used. */
export async function follow(refresh, { signal, lose }) {
  const tabs = new BroadcastChannel("motley.waiting.1");
  let waiting = null;
  const claim = () => {
    waiting ??= new AbortController();
    tabs.postMessage("mine");
  };
  const release = () => {
    waiting?.abort();
    waiting = null;
  };
  tabs.onmessage = release;
  for (const type of ["focus", "pointerdown"]) addEventListener(type, claim, { signal });
  signal.addEventListener("abort", release);
  claim();
  while (!signal.aborted) {
    try {
      if (!waiting) await pause(ASKING_MILLISECONDS);
      await refresh({ mayWait: waiting !== null, signal: waiting?.signal ?? signal });
    } catch (error) {
      if (error.name === "AbortError") continue;
      lose(error);
      if (error.status === 404) break;
      await pause(RETRY_MILLISECONDS);
    }
  }
  tabs.close();
}
