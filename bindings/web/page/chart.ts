/** Draws the course of a game. */

import type { MoveReview } from "fourfold";
import { svg } from "./dom.js";
import type { Session } from "./session.js";
import { colours, isMistake } from "./words.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 128, 6];
/** The room above and below the plot, where the line cannot cross the labels. */
const BAND = 20;

/** A graded move, with the turns of the game before it. */
export type Placed = MoveReview & { place: number };

/** The first side's expected points after each move. The area under the line is its own. */
export function chart(grades: Placed[], session: Session) {
  const names = colours(session);
  const link = ({ place }: Placed) => ({
    "data-act": `go 0 ${place}`,
    "aria-current": `${session.line === 0 && session.shown === place}`,
  });
  const step = (WIDTH - 2 * MARGIN) / session.lines[0].turns.length;
  const left = (it: Placed) => MARGIN + it.place * step;
  const y = (it: Placed) => BAND + (1 - it.first_player_points) * (HEIGHT - 2 * BAND);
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
  const strip = (it: Placed) =>
    svg("rect", { ...link(it), x: left(it), width: step, height: HEIGHT });
  const mark = (it: Placed) =>
    svg("circle", {
      class: it.player,
      ...link(it),
      cx: left(it) + step / 2,
      cy: y(it),
      r: 5,
    });
  const label = `The course of the game. The higher the line, the better for ${names.first}.`;
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    area("first", HEIGHT - BAND),
    area("second", BAND),
    svg("line", { x1: MARGIN, x2: end, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    svg("text", { x: MARGIN, y: BAND - 8 }, `${names.first} wins`),
    svg("text", { x: MARGIN, y: HEIGHT - 4 }, `${names.second} wins`),
    svg("polyline", { points: corners.join(" ") }),
    ...grades.map(strip),
    ...grades.filter(isMistake).map(mark),
  );
}
