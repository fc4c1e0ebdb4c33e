/** Works out what to tell the player at the place shown, and what to draw on the board for it. */

import type { Board, Cell } from "fourfold";
import type { Mark } from "./board.js";
import { action, setUsable } from "./dom.js";
import { keyOf, type Memory } from "./memory.js";
import { awaitsComputer, boardOf, isComputers, lineOf, type Session, stageOf } from "./session.js";
import { colours, counted, fault, isMistake, parity, told, worth } from "./words.js";

export interface Advice {
  text: string;
  buttons?: HTMLElement[];
  marks?: Mark[];
  /** A step of an explanation, which is drawn in place of the session's board. */
  step?: { board: Board; lastMove: number | undefined };
}

export function advise(session: Session, memory: Memory): Advice {
  const { lesson } = session;
  if (lesson?.kind === "why") return why(session, memory, lesson.step);
  if (lesson) return retry(session, memory, lesson.tried);
  const variation = {
    text: "This is a variation.",
    buttons: [action("Back to the game", "back", "primary")],
  };
  const parts: (Advice | undefined)[] = [
    session.line > 0 ? variation : nextMove(session, memory),
    question(session),
  ];
  return {
    text: parts.flatMap((it) => it?.text ?? []).join(" "),
    buttons: parts.flatMap((it) => it?.buttons ?? []),
    marks: parts.flatMap((it) => it?.marks ?? []),
  };
}

function why(session: Session, memory: Memory, step: number): Advice {
  const found = memory.whys.get(keyOf(boardOf(session)));
  const close = action("Close", "close");
  if (!found) return { text: "Working out why…", buttons: [close] };
  if (!found.value)
    return {
      text: "Who wins from here is not proven yet, so there is no explanation.",
      buttons: [close],
    };
  const { explanation, steps } = found.value;
  const { player, threats, claimed, winning_cells } = explanation;
  const moves = steps.moves.map((column, index): Mark => {
    const before = steps.positions[index] as Board;
    return {
      ...landing(before, column),
      style: `planned ${before.side_to_move}`,
      label: `${index + 1}`,
    };
  });
  const stepTo = (label: string, to: number) => {
    const button = action(label, `why-step ${to}`);
    setUsable(button, to >= 0 && to <= moves.length);
    return button;
  };
  return {
    text: told(explanation, colours(session)),
    buttons: [
      ...(moves.length ? [stepTo("Previous", step - 1), stepTo("Next", step + 1)] : []),
      close,
    ],
    marks: [
      ...winning_cells.map((it) => ({ ...it, style: "in-line" })),
      ...claimed.map((it) => ({ ...it, style: `claimed ${player}` })),
      ...threats.map((it) => ({
        ...it,
        style: `threat ${player}`,
        label: explanation.idea === "zugzwang" ? parity(it) : "!",
      })),
      ...moves.slice(step),
    ],
    step: { board: steps.positions[step] as Board, lastMove: steps.moves[step - 1] },
  };
}

function retry(session: Session, memory: Memory, tried: number | undefined): Advice {
  const [board, names] = [boardOf(session), colours(session)];
  const buttons = [action("Show the answer", "close")];
  if (tried === undefined)
    return { text: `Find a better move for ${names[board.side_to_move]}.`, buttons };
  const graded = memory.grades.get(keyOf(board, tried))?.value;
  if (!graded) return { text: `Checking ${tried + 1}…`, buttons };
  const result = `Column ${tried + 1}: ${worth(graded.played)}.`;
  if (isMistake(graded) || graded.grade === "inferior") {
    const reason = graded.allowed ? `${told(graded.allowed, names)} ` : "";
    return {
      text: `Not that one. ${result} ${reason}Try another.`,
      buttons,
      marks: [played(board, tried)],
    };
  }
  return {
    text: `Right! ${result}`,
    buttons: [action("Play it", `try ${tried}`, "primary"), action("Close", "close")],
    marks: [better(board, tried)],
  };
}

/** The fault of the game's next move, if its review has found one. */
function nextMove(session: Session, memory: Memory): Advice | undefined {
  const [board, column] = [boardOf(session), lineOf(session).turns[session.shown]];
  if (session.review === "off" || typeof column !== "number" || stageOf(session).offering) return;
  const graded = memory.grades.get(keyOf(board, column))?.value;
  if (!graded?.better) return;
  return {
    text: fault(graded, colours(session)),
    buttons: graded.allowed ? [action("What did it allow?", "allowed")] : [],
    marks: [played(board, column), better(board, graded.better.column)],
  };
}

/** What the game is waiting for, if that is not just a move. */
function question(session: Session): Advice | undefined {
  const [{ offering, may_swap }, { ply, side_to_move }, names] = [
    stageOf(session),
    boardOf(session),
    colours(session),
  ];
  if (session.otherReading) {
    return {
      text: `Either colour may have begun this game. It is read with ${names[side_to_move]} to move.`,
      buttons: [action(`${names.second} is to move`, "other-reading")],
    };
  }
  if (awaitsComputer(session)) return;
  if (isComputers(session)) {
    return {
      text: "The computer waits while you look.",
      buttons: [action("Let it move", "resume")],
    };
  }
  if (offering) {
    const discs = counted(lineOf(session).swap - ply, "disc");
    return { text: `Place ${discs}. The other player then picks a colour, so keep the game even.` };
  }
  if (!may_swap) return;
  return {
    text: `Play on as ${names.second}, or swap and take over ${names.first}.`,
    buttons: [action("Swap", "swap", "primary")],
  };
}

const played = (board: Board, column: number) => ({
  ...landing(board, column),
  style: "played",
  label: "?",
});
const better = (board: Board, column: number) => ({
  ...landing(board, column),
  style: "better",
  label: "✓",
});

function landing({ cells }: Board, column: number): Cell {
  return { column, row: cells[column]?.indexOf(null) ?? -1 };
}
