// Turns presses into taps and drags. Nothing is played on the press, so scrolling and slips play nothing.

/** A press that moves fewer pixels is a tap. */
const SLACK = 7;

/**
 * `tap` gets a square. A drag asks `mayLift` of its first square, calls `lift` with it, and ends in `drop`
 * with a square or with null. `cancel` is for the other mouse button.
 */
export function listen(area, { tap, mayLift, lift, drop, cancel }) {
  const squareAt = ({ clientX, clientY }) => {
    const found = document.elementFromPoint(clientX, clientY)?.closest("[data-square]");
    return found && area.contains(found) ? found : null;
  };
  let abandon = () => {};
  area.addEventListener("contextmenu", (event) => {
    if (!squareAt(event) || event.pointerType === "touch") return;
    event.preventDefault();
    abandon();
    cancel();
  });
  area.addEventListener("pointerdown", (press) => {
    abandon();
    const start = press.button === 0 && press.isPrimary && squareAt(press);
    if (!start) return;
    const name = start.dataset.square;
    const ghost = mayLift(name) && start.querySelector(".piece")?.cloneNode(true);
    const pressing = new AbortController();
    const on = (type, listener) => addEventListener(type, listener, { signal: pressing.signal });
    abandon = () => {
      pressing.abort();
      start.classList.remove("lifted");
      if (ghost) ghost.remove();
    };
    on("pointermove", ({ clientX, clientY }) => {
      if (!ghost) return;
      if (!ghost.isConnected) {
        if (Math.hypot(clientX - press.clientX, clientY - press.clientY) < SLACK) return;
        ghost.classList.add("ghost");
        ghost.style.width = `${area.querySelector(".board .square").offsetWidth}px`;
        ghost.style.rotate = getComputedStyle(start.querySelector(".piece")).rotate;
        document.body.append(ghost);
        start.classList.add("lifted");
        lift(name);
      }
      Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
    });
    on("pointerup", (release) => {
      const [wasDragged, end] = [ghost?.isConnected, squareAt(release)?.dataset.square ?? null];
      abandon();
      if (wasDragged) drop(end);
      else if (end === name) tap(name);
    });
    on("pointercancel", () => abandon());
  });
}
