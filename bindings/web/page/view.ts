/** Shows a session, and what the engine has found in it. */

import { drawBoard } from "./board.js";
import { byId, html, setText, setUsable } from "./dom.js";
import { drawReview } from "./review.js";
import { awaitsComputer, boardAt, neighbour, type Session } from "./session.js";
import type { Findings } from "./thinker.js";
import { fault, lastMove, legend, turn } from "./words.js";

const status = byId("status", HTMLElement);
const message = byId("message", HTMLElement);
const caption = byId("caption", HTMLElement);
const deeper = byId("deeper", HTMLButtonElement);

export function draw(session: Session, findings: Findings): void {
  const { analysis, grades, isLookingDeeper } = findings;
  const board = boardAt(session, session.shown);
  const next = grades.find((it) => it.ply === board.ply);
  const lastMove = session.game.moves[session.shown - 1];
  drawBoard({ board, lastMove, analysis, next, isOpen: !awaitsComputer(session) });
  drawReview(session, findings);
  drawStatus(session, next?.better ? fault(next) : undefined);

  setUsable(byId("undo", HTMLElement), neighbour(session, -1) !== undefined);
  setUsable(byId("redo", HTMLElement), neighbour(session, 1) !== undefined);
  setUsable(deeper, isLookingDeeper || analysis?.exact === false);
  setText(deeper, isLookingDeeper ? "Stop" : "Look deeper");
  deeper.classList.toggle("busy", isLookingDeeper);
  setText(caption, analysis ? legend(analysis) : "");
}

/** Says what went wrong, or clears that. */
export function drawMessage(text: string): void {
  setText(message, text);
  if (text) message.scrollIntoView({ block: "nearest" });
}

function drawStatus(session: Session, remark = lastMove(session)): void {
  const { outcome, side_to_move } = boardAt(session, session.shown);
  if (status.textContent === `${turn(session)} ${remark}`) return;
  status.replaceChildren(
    html("span", { class: `disc ${outcome ?? side_to_move}` }),
    html("strong", {}, turn(session)),
    " ",
    html("span", { class: "note" }, remark),
  );
}
