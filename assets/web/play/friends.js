// What passes between the people at a table: invitations, proposals, and the seats of those who are away.

import { actionButton, html } from "../dom.js";
import { absolute, copyable, localWarning } from "../links.js";
import { fullName, roleOf } from "./words.js";

const PROPOSALS = {
  draw: { button: "Offer a draw", told: "offers a draw" },
  takeback: { button: "Ask for a takeback", told: "asks to take back their last turn" },
  rematch: { button: "Rematch", told: "wants a rematch" },
};

const hasFriends = ({ seats }) => seats.some(({ who }) => who === "friend");

export const assistanceOf = (view) =>
  hasFriends(view) &&
  html("p", { class: "notes assistance" }, `Hints and evaluations are ${view.assistance ? "open to all" : "off"}.`);

export function invitations(view) {
  const links = view.seats.flatMap(({ invitation }, seat) =>
    invitation ? copyable(`Send this link to ${roleOf(view, seat)}`, absolute(`#play/${invitation}`)) : [],
  );
  return links.length > 0 && html("div", { class: "panel" }, links, localWarning());
}

export const proposalButtons = (view, send) =>
  view.mayPropose
    .filter((what) => what !== view.proposal?.what)
    .map((what) => actionButton(PROPOSALS[what].button, () => send("propose", { what })));

/** The proposal that is on the table, with the viewer's answers to it. */
export function proposal(view, send) {
  if (!view.proposal) return null;
  const { what, seats } = view.proposal;
  const hasAgreed = seats.some((seat) => view.seats[seat].isMine);
  const answers = [
    !hasAgreed && actionButton("Accept", () => send("propose", { what }), { class: "primary" }),
    actionButton(hasAgreed ? "Withdraw" : "Decline", () => send("decline")),
  ];
  const words = `${fullName(view, seats[0])} ${PROPOSALS[what].told}.${hasAgreed ? " Waiting for an answer." : ""}`;
  return html("div", { class: "notice proposal" }, html("span", {}, words), view.seat !== null && answers);
}

/** Offers to let motley play for those who are away, and to take one's own seat back. */
export function absences(view, send) {
  const notice = (words, label, order, seat) =>
    html(
      "div",
      { class: "notice" },
      html("span", {}, words),
      actionButton(label, () => send(order, { seat })),
    );
  return view.seats.map(({ isMine, isOpen, level }, seat) => {
    if (isMine && level !== null && !view.result)
      return notice(`motley is playing ${roleOf(view, seat)} for you.`, "Take my seat back", "return", seat);
    if (isMine || !view.replaceable.includes(seat)) return null;
    const words = `${fullName(view, seat)} ${isOpen ? "has not joined" : "is away"}.`;
    return notice(words, "Let motley play this seat", "replace", seat);
  });
}
