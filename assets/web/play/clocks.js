// The clocks of a game on two boards. They run on from the last view that the server sent.

import { html } from "../dom.js";

export class Clock {
  element = html("time", { hidden: true });

  set({ milliseconds, isTicking }) {
    Object.assign(this, { milliseconds, since: isTicking ? performance.now() : null });
    this.element.hidden = milliseconds === null;
    this.element.classList.toggle("ticking", isTicking);
    this.tick();
  }

  get left() {
    return Math.max(0, this.milliseconds - (this.since === null ? 0 : performance.now() - this.since));
  }

  /** The server's clocks stand still while it is down. */
  stop() {
    if (this.since !== null) this.set({ milliseconds: this.left, isTicking: false });
  }

  tick() {
    const seconds = Math.ceil(this.left / 1000);
    this.element.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}
