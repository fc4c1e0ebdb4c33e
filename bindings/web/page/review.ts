/** Draws a review: a chart of the game's course, and its mistakes. */

import type { MoveReview } from "fourfold";
import { byId, html, setText, setUsable, svg } from "./dom.js";
import { boardAt, type Session } from "./session.js";
import type { Findings } from "./thinker.js";
import { COLOURS, tally, worth } from "./words.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 128, 6];
/** The room above and below the plot, where the line cannot cross the labels. */
const BAND = 20;

const chart = byId("chart", HTMLElement);
const list = byId("mistakes", HTMLOListElement);
const summary = byId("summary", HTMLElement);
const button = byId("start-review", HTMLButtonElement);
/** What is drawn. The elements stay while only the place changes, so that they keep the focus. */
let drawn: Findings["grades"] | undefined;

/** Calls `show` with the number of moves to show, for a click on the chart or on a mistake. */
export function onPlace(show: (moves: number) => void): void {
  for (const area of [chart, list]) {
    area.addEventListener("click", ({ target }) => {
      const place = target instanceof Element && target.closest("[data-place]");
      if (place) show(Number(place.getAttribute("data-place")));
    });
  }
}

export function drawReview(session: Session, { grades, isReviewing }: Findings): void {
  const length = session.game.moves.length;
  const first = boardAt(session, 0).ply;
  const mistakes = grades.filter(isMistake);
  if (grades !== drawn) {
    drawn = grades;
    chart.replaceChildren(...(grades.length ? [course(grades, first, length)] : []));
    list.replaceChildren(...mistakes.map((it) => item(it, first)));
  }
  for (const place of document.querySelectorAll("[data-place]")) {
    place.setAttribute(
      "aria-current",
      `${place.getAttribute("data-place") === `${session.shown}`}`,
    );
  }

  const isWhole = length > 0 && grades.length === length;
  button.hidden = isWhole;
  setText(button, isReviewing ? "Stop the review" : "Review this game");
  setUsable(button, length > 0);
  if (isReviewing) setText(summary, "Checking every move…");
  else if (isWhole) setText(summary, tally(mistakes));
  else if (grades.length) setText(summary, `Stopped after ${grades.length} of ${length} moves.`);
  else setText(summary, "When the game ends, you see here where it was won and lost.");
}

function isMistake({ grade }: MoveReview): boolean {
  return grade === "mistake" || grade === "likely_mistake";
}

function item({ ply, player, grade, played, better }: MoveReview, first: number) {
  const change = better ? `${worth(better)} → ${worth(played)}` : "";
  const mistake = html(
    "button",
    { type: "button", "data-place": ply - first },
    html("span", { class: `disc ${player}` }),
    `${ply + 1}. ${COLOURS[player]} played ${played.column + 1}${grade === "mistake" ? "" : "?"} `,
    html("span", { class: "note" }, change),
  );
  return html("li", {}, mistake);
}

/** Red's expected points after each move. The area under the line is Red's, and the rest Yellow's. */
function course(grades: readonly MoveReview[], first: number, length: number) {
  const step = (WIDTH - 2 * MARGIN) / length;
  const left = (it: MoveReview) => MARGIN + (it.ply - first) * step;
  const y = (it: MoveReview) => BAND + (1 - it.first_player_points) * (HEIGHT - 2 * BAND);
  const corners = grades.flatMap((it, index) => [
    ...(index === 0 ? [`${left(it)},${y(it)}`] : []),
    `${left(it) + step / 2},${y(it)}`,
    ...(index === grades.length - 1 ? [`${left(it) + step},${y(it)}`] : []),
  ]);
  const [start, end] = [Math.min(...grades.map(left)), WIDTH - MARGIN];
  const area = (player: string, edge: number) =>
    svg("polygon", {
      class: player,
      points: `${start},${edge} ${corners.join(" ")} ${end},${edge}`,
    });
  const strip = (it: MoveReview) =>
    svg("rect", { "data-place": it.ply - first, x: left(it), width: step, height: HEIGHT });
  const mark = (it: MoveReview) =>
    svg("circle", {
      class: it.player,
      "data-place": it.ply - first,
      cx: left(it) + step / 2,
      cy: y(it),
      r: 5,
    });
  const label = "The course of the game. The higher the line, the better for Red.";
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    area("first", HEIGHT - BAND),
    area("second", BAND),
    svg("line", { x1: MARGIN, x2: end, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    svg("text", { x: MARGIN, y: BAND - 8 }, "Red wins"),
    svg("text", { x: MARGIN, y: HEIGHT - 4 }, "Yellow wins"),
    svg("polyline", { points: corners.join(" ") }),
    ...grades.map(strip),
    ...grades.filter(isMistake).map(mark),
  );
}
