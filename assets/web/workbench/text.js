// A field for a game's text, with numbered lines that show their faults.

import { button, classes, html, show } from "../dom.js";

export class TextField {
  /** Lies under the transparent field and wraps as it does, so it gives the field its height, numbers and colours. */
  backdrop = html("div", { class: "backdrop", "aria-hidden": "true" });
  remarks = html("div", { class: "remarks", role: "status" });
  faults = [];
  notes = [];

  constructor(changed) {
    const oninput = () => {
      this.draw();
      changed();
    };
    const attributes = { "aria-label": "The game's text", spellcheck: "false", autocapitalize: "off", oninput };
    this.area = html("textarea", attributes);
    this.element = html("div", {}, html("div", { class: "text" }, this.backdrop, this.area), this.remarks);
  }

  get value() {
    return this.area.value;
  }

  set value(text) {
    this.area.value = text;
    this.draw();
  }

  /** Each has a `message`, and a `line` from 1 unless it concerns the whole text. */
  remark(faults, notes) {
    Object.assign(this, { faults, notes });
    const entry = (kind) => (remark) =>
      button([remark.line && html("b", {}, `Line ${remark.line}: `), remark.message], () => this.select(remark.line), {
        class: kind,
      });
    show(this.remarks, faults.map(entry("fault")), notes.map(entry("note")));
    this.draw();
  }

  select(number = 1) {
    const lines = this.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    this.area.focus();
    this.area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  }

  draw() {
    const row = (text, index) => {
      const [fault, note] = [this.faults, this.notes].map((remarks) => remarks.some(({ line }) => line === index + 1));
      return html("div", { class: classes({ fault, note }) }, text || " ");
    };
    show(this.backdrop, this.value.split("\n").map(row));
  }
}
