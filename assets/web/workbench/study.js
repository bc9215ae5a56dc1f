// Has the server play a game against itself, and shows what it found.

import { call } from "../api.js";
import { button, capitalised, download, html, show } from "../dom.js";
import { choiceOf } from "../games.js";

const percent = ({ value }) => `${Math.round(100 * value)}%`;

function balance({ whiteWins, draws, blackWins }) {
  const share = (estimate, kind, words) =>
    estimate.value > 0 &&
    html(
      "span",
      { class: kind, title: `${words}: ${percent(estimate)}`, vars: { share: estimate.value } },
      percent(estimate),
    );
  const shares = () => [
    share(whiteWins, "white", "White won"),
    share(draws, "drawn", "Drawn"),
    share(blackWins, "black", "Black won"),
  ];
  return (
    whiteWins && [html("b", {}, "White's wins, draws and Black's wins"), html("div", { class: "balance" }, shares())]
  );
}

function worths({ pieces, unit }) {
  const row = ({ name, worth }) => {
    const cells = [capitalised(name), worth.value.toFixed(1), `${worth.low.toFixed(1)} to ${worth.high.toFixed(1)}`];
    return html(
      "tr",
      {},
      cells.map((text) => html("td", {}, text)),
    );
  };
  const measured = pieces.filter(({ worth }) => worth);
  const heads = ["Piece", `Worth, with the ${unit} as 1`, "95% interval"].map((text) => html("th", {}, text));
  return measured.length > 0 && html("table", {}, html("tr", {}, heads), measured.map(row));
}

export class Study {
  element = html("div", { class: "panel study rules", hidden: true });
  running = new AbortController();

  constructor(signal) {
    signal.addEventListener("abort", () => this.close());
  }

  /** The server stops when its request does. */
  close() {
    this.running.abort();
    this.element.hidden = true;
  }

  async run(game, isLong = false) {
    this.close();
    this.running = new AbortController();
    const { element } = this;
    element.hidden = false;
    const waiting = html("p", { role: "status" }, `motley is playing ${game.title} against itself. `, html("progress"));
    show(
      element,
      waiting,
      button("Stop", () => this.close()),
    );
    element.scrollIntoView({ block: "nearest" });
    try {
      const body = { ...choiceOf(game.handle), isLong };
      const { report, page } = await call("study", { body, signal: this.running.signal });
      const tools = [
        !isLong && button("Study longer", () => this.run(game, true)),
        button("Download the whole report", () => download(`${game.name}-study.html`, page)),
      ];
      show(
        element,
        html("b", {}, `From ${report.distinctGames} different games in ${Math.round(report.seconds)} seconds`),
        html(
          "ul",
          {},
          report.findings.map((finding) => html("li", {}, finding)),
        ),
        balance(report.balance),
        worths(report),
        html("div", { class: "tools-part" }, tools),
      );
    } catch (error) {
      if (error.name !== "AbortError") show(element, html("p", {}, `${capitalised(error.message)}.`));
    }
  }
}
