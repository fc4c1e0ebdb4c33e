/** What the engine finds, in a casual player's words. Columns count from 1 here. */

import type { Analysis, Assessment, Grade, MoveReview, Player } from "fourfold";
import { awaitsComputer, boardAt, type Session } from "./session.js";

export const COLOURS: Record<Player, string> = { first: "Red", second: "Yellow" };

const FAULTS: Record<Grade, string> = {
  best: "the best move",
  good: "a good move",
  slower_win: "a slower win",
  quicker_loss: "a quicker loss",
  inferior: "a weaker move",
  likely_mistake: "probably a mistake",
  mistake: "a mistake",
};

/** "wins in 7", "draw" or "62%". */
export function worth({ verdict, moves_to_end, expected_points }: Assessment): string {
  // Only a proof may look certain.
  if (!verdict) return `${Math.min(99, Math.max(1, Math.round(expected_points * 100)))}%`;
  if (verdict === "draw") return "draw";
  const verb = verdict === "win" ? "wins" : "loses";
  return moves_to_end === null ? verb : `${verb} in ${moves_to_end}`;
}

export function lastMove(session: Session): string {
  const column = session.game.moves[session.shown - 1];
  if (column === undefined) return "";
  return `${COLOURS[boardAt(session, session.shown - 1).side_to_move]} played ${column + 1}.`;
}

export function turn(session: Session): string {
  const { outcome, side_to_move } = boardAt(session, session.shown);
  if (outcome) return outcome === "draw" ? "Draw" : `${COLOURS[outcome]} wins`;
  return `${COLOURS[side_to_move]} ${awaitsComputer(session) ? "is thinking…" : "to move"}`;
}

/** What the hints mean, and how far they can be trusted. */
export function legend({ position, columns, exact, depth }: Analysis): string {
  const colour = COLOURS[position.side_to_move];
  if (exact) return `Each column shows ${colour}’s result with perfect play from both sides.`;
  if (columns.every((it) => !it || it.verdict)) {
    return `Each column shows ${colour}’s proven result. Some distances are still unknown.`;
  }
  return `Percentages estimate ${colour}’s chances, a draw counting half, from a search ${depth} moves deep. Words are proven.`;
}

export function fault({ player, played, better, grade }: MoveReview): string {
  const made = `${COLOURS[player]} played ${played.column + 1} (${worth(played)}), ${FAULTS[grade]}.`;
  return better ? `${made} Better was ${better.column + 1} (${worth(better)}).` : made;
}

export function tally(mistakes: MoveReview[]): string {
  if (mistakes.length === 0) return "No mistakes found.";
  const count = (player: Player) => mistakes.filter((it) => it.player === player).length;
  return `Mistakes: ${count("first")} by Red, ${count("second")} by Yellow. Pick one to see the better move.`;
}
