// A small picture of a game.

import { board } from "./board/board.js";
import { die } from "./board/props.js";
import { html } from "./dom.js";

export function picture({ scene, figures }) {
  return scene.rows.length > 0 ? board(scene, figures) : html("div", { class: "boardless" }, [3, 3, 5].map(die));
}
