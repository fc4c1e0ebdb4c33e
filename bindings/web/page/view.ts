/** Shows a session, and what the engine has found in it. */

import { drawBoard } from "./board.js";
import { advise } from "./coach.js";
import { action, byId, html, setChildren, setText, setUsable } from "./dom.js";
import { keyOf, type Memory } from "./memory.js";
import { drawMoves } from "./moves.js";
import { drawReview } from "./review.js";
import { awaitsComputer, boardOf, lineOf, neighbour, type Session, stageOf } from "./session.js";
import { colours, lastTurn, legend, rulesInForce, seat, turn } from "./words.js";

const element = (id: string) => byId(id, HTMLElement);

export function draw(session: Session, memory: Memory): void {
  const { lesson, isLookingDeeper } = session;
  const [board, stage, advice] = [boardOf(session), stageOf(session), advise(session, memory)];
  const hasHints = session.hints && !lesson && !awaitsComputer(session);
  const analysis = hasHints ? memory.hints.get(keyOf(board))?.value : undefined;
  document.body.classList.toggle("yellow-began", session.yellowBegan);
  drawBoard({
    board,
    lastMove: lineOf(session).moves[stage.moves - 1],
    ...advice.step,
    analysis,
    showsBest: !stage.offering,
    showsThreats: session.threats,
    showsCells: !!lesson,
    marks: advice.marks ?? [],
    colours: colours(session),
    isOpen: !awaitsComputer(session),
  });
  drawStatus(session);
  setText(element("caption"), analysis ? legend(session, analysis) : "");
  setText(element("advice"), advice.text);
  setChildren(element("choices"), advice.buttons ?? []);
  drawMoves(session, memory);
  drawReview(session, memory);

  element("for-variation").hidden = session.line === 0;
  setUsable(element("undo"), neighbour(session, -1) !== undefined);
  setUsable(element("redo"), neighbour(session, 1) !== undefined);
  setUsable(element("why"), !board.outcome && !awaitsComputer(session));
  element("why").setAttribute("aria-pressed", `${lesson?.kind === "why"}`);
  setUsable(element("deeper"), isLookingDeeper || analysis?.exact === false);
  setText(element("deeper"), isLookingDeeper ? "Stop" : "Look deeper");
  element("deeper").classList.toggle("busy", isLookingDeeper);
}

function drawStatus(session: Session): void {
  const { outcome, side_to_move } = boardOf(session);
  const status = element("status");
  if (status.childElementCount === 0) setText(status, "");
  setChildren(status, [
    html("span", { class: `disc ${outcome ?? side_to_move}` }),
    html("strong", {}, turn(session)),
    html("span", { class: "note" }, ` ${lastTurn(session)}`),
  ]);
  setText(element("in-force"), rulesInForce(session));
  const offer = action("Play the computer", "challenge", "primary");
  setChildren(element("seat"), [
    session.level === undefined ? offer : html("b", {}, seat(session)),
  ]);
}
