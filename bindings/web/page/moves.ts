/** Draws the list of moves, with each variation after the move that it replaces. */

import type { Game, Turn } from "fourfold";
import { byId, html, setChildren } from "./dom.js";
import { keyOf, type Memory } from "./memory.js";
import { boardAt, lineOf, type Session } from "./session.js";
import { colours, isMistake } from "./words.js";

const list = byId("moves", HTMLElement);

export function drawMoves(session: Session, memory: Memory): void {
  const names = colours(session);

  /** The turn at `place`, which all of `lines` share. */
  function item(lines: Game[], game: Game, place: number, turn: Turn) {
    const board = boardAt(game, place);
    const isJudged = session.review !== "off" && game === session.lines[0] && turn !== "swap";
    const graded = isJudged ? memory.grades.get(keyOf(board, turn))?.value : undefined;
    const sign = graded && isMistake(graded) ? (graded.grade === "mistake" ? "?" : "?!") : "";
    const attributes = {
      type: "button",
      "data-act": `go ${session.lines.indexOf(game)} ${place + 1}`,
      "aria-current": `${place + 1 === session.shown && lines.includes(lineOf(session))}`,
    };
    if (turn === "swap") return html("button", attributes, "swap");
    const [number, colour] = [`${board.ply + 1}.`, names[board.side_to_move]];
    return html(
      "button",
      {
        ...attributes,
        class: sign && "fault",
        "aria-label": `${number} ${turn + 1}${sign}, by ${colour}`,
      },
      html("span", { class: "note" }, `${number} `),
      html("span", { class: `disc ${board.side_to_move}` }),
      `${turn + 1}${sign}`,
    );
  }

  /** The turns from `place` on of `lines`, which agree before it. The first is the main one. */
  function branch(lines: Game[], place: number): Element[] {
    const turns = new Set(lines.flatMap((it) => it.turns[place] ?? []));
    const [main, ...others] = [...turns].map((turn) =>
      lines.filter((it) => it.turns[place] === turn),
    );
    const [game] = main ?? [];
    const turn = game?.turns[place];
    if (!main || !game || turn === undefined) return [];
    const variations = others.map((it) =>
      html("div", { class: "variation" }, ...branch(it, place)),
    );
    return [item(main, game, place, turn), ...variations, ...branch(main, place + 1)];
  }

  const moves = branch([...session.lines], 0);
  setChildren(list, moves.length ? moves : [html("p", { class: "note" }, "No moves yet.")]);
}
