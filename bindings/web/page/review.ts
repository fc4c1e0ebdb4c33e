/** Draws the review of the game: its course, its mistakes, and where the loser could have held out. */

import { chart, type Placed } from "./chart.js";
import { action, byId, html, setChildren, setText, setUsable } from "./dom.js";
import { type Memory, openingOf } from "./memory.js";
import type { Session } from "./session.js";
import { colours, isMistake, longer, opening, tally, worth } from "./words.js";

const button = byId("start-review", HTMLButtonElement);

export function drawReview(session: Session, memory: Memory): void {
  const {
    review,
    lines: [game],
  } = session;
  const moves = memory.movesOf(game);
  const grades = moves.flatMap(({ graded, place }) =>
    graded && review !== "off" ? { ...graded, place } : [],
  );
  const isWhole = grades.length > 0 && grades.length === moves.length;
  const mistakes = grades.filter(isMistake);
  const listed = [...mistakes, ...(isWhole ? longestResistance(grades) : [])];
  setChildren(byId("chart", HTMLElement), grades.length ? [chart(grades, session)] : []);
  setChildren(
    byId("mistakes", HTMLElement),
    listed.map((it) => item(it, session)),
  );

  const isReviewing = review === "on" && grades.length < moves.length;
  button.hidden = isWhole;
  button.dataset.act = isReviewing ? "stop-review" : "review";
  setText(button, isReviewing ? "Stop the review" : "Review this game");
  setUsable(button, moves.length > 0);
  const summary = byId("summary", HTMLElement);
  const offer = memory.openings.get(JSON.stringify(openingOf(game) ?? null))?.value;
  if (isReviewing) setText(summary, "Checking every move…");
  else if (isWhole)
    setText(summary, `${offer ? `${opening(offer)} ` : ""}${tally(mistakes, colours(session))}`);
  else if (grades.length)
    setText(summary, `Stopped after ${grades.length} of ${moves.length} moves.`);
  else setText(summary, "When the game ends, you see here where it was won and lost.");
}

/** The page grades a move at a time, so it has no whole review to take this from. */
function longestResistance(grades: Placed[]): Placed[] {
  const { player, played } = grades.at(-1) as Placed;
  const isLosers = (it: Placed) => played.verdict === (it.player === player ? "loss" : "win");
  const most = Math.max(...grades.filter(isLosers).map((it) => it.resistance ?? 0));
  return grades.filter((it) => isLosers(it) && it.resistance === most).slice(-1);
}

function item(graded: Placed, session: Session) {
  const { ply, place, player, grade, played, better, resistance } = graded;
  const change = resistance
    ? `could have held out ${longer(graded)}`
    : `${better ? worth(better) : ""} → ${worth(played)}`;
  const isShown = session.line === 0 && session.shown === place;
  const move = html(
    "button",
    { type: "button", "data-act": `go 0 ${place}`, "aria-current": `${isShown}` },
    html("span", { class: `disc ${player}` }),
    html(
      "span",
      {},
      `${ply + 1}. ${colours(session)[player]} played ${played.column + 1}${grade === "likely_mistake" ? "?" : ""} `,
      html("span", { class: "note" }, change),
    ),
  );
  return html(
    "li",
    {},
    move,
    ...(isMistake(graded) ? [action("Try again", `retry ${place}`)] : []),
  );
}
