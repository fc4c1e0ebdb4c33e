/** What the engine finds, in a casual player's words. Columns count from 1 here. */

import type {
  Analysis,
  Assessment,
  Cell,
  Explanation,
  Grade,
  MoveReview,
  OpeningReview,
  Player,
} from "fourfold";
import { awaitsComputer, boardAt, boardOf, lineOf, type Session, stageOf } from "./session.js";

export type Colours = Record<Player, string>;

const FAULTS: Record<Grade, string> = {
  best: "the best move",
  good: "a good move",
  slower_win: "a slower win",
  quicker_loss: "a quicker loss",
  inferior: "a weaker move",
  likely_mistake: "probably a mistake",
  mistake: "a mistake",
};

export function colours({ yellowBegan }: Session): Colours {
  return yellowBegan ? { first: "Yellow", second: "Red" } : { first: "Red", second: "Yellow" };
}

export const parity = ({ row }: Cell) => (row % 2 ? "even" : "odd");

export const isMistake = ({ grade }: { grade: Grade | null }) =>
  grade === "mistake" || grade === "likely_mistake";

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** "wins in 7", "wins", "draw" or "62%". */
export function worth({ verdict, moves_to_end, expected_points }: Assessment): string {
  // Only a proof may look certain.
  if (!verdict) return `${Math.min(99, Math.max(1, Math.round(expected_points * 100)))}%`;
  if (verdict === "draw") return "draw";
  const verb = verdict === "win" ? "wins" : "loses";
  return moves_to_end === null ? verb : `${verb} in ${moves_to_end}`;
}

/** The same in two lines of at most four letters. */
export function briefWorth(it: Assessment): string {
  if (!it.verdict) return worth(it).replace("%", "\n%");
  return it.verdict === "draw"
    ? "tie"
    : `${it.verdict === "win" ? "win" : "lose"}\n${it.moves_to_end ?? ""}`;
}

export function rulesInForce(session: Session): string {
  const { width, height, connect, diagonals } = boardOf(session);
  const { swap } = lineOf(session);
  const parts = [
    `${width}×${height}`,
    `${connect} in a row`,
    !diagonals && "no diagonals",
    swap && `swap after ${swap}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function lastTurn(session: Session): string {
  const [game, names] = [lineOf(session), colours(session)];
  const turn = game.turns[session.shown - 1];
  if (turn === undefined) return "";
  if (turn === "swap") return "The players swapped colours.";
  return `${names[boardAt(game, session.shown - 1).side_to_move]} played ${turn + 1}.`;
}

export function turn(session: Session): string {
  const [{ outcome, side_to_move }, names] = [boardOf(session), colours(session)];
  if (outcome) return outcome === "draw" ? "Draw" : `${names[outcome]} wins`;
  return `${names[side_to_move]} ${awaitsComputer(session) ? "is thinking…" : "to move"}`;
}

export function seat(session: Session): string {
  const isFirst = stageOf(session).openers_side !== session.computer;
  return `You are ${colours(session)[isFirst ? "first" : "second"]}, against level ${session.level}.`;
}

/** What the hints mean, and how far they can be trusted. */
export function legend(session: Session, { position, columns, exact, depth }: Analysis): string {
  const colour = colours(session)[position.side_to_move];
  const border = stageOf(session).offering ? "" : " A border marks the best.";
  if (exact) return `Each column shows ${colour}’s result with perfect play.${border}`;
  if (columns.every((it) => !it || it.verdict)) {
    return `Each column shows ${colour}’s proven result, not always with its length.${border}`;
  }
  return `Percentages estimate ${colour}’s chances, a draw counting half, from ${depth} moves deep. Words are proven.${border}`;
}

/** How much longer the better move holds out, which is only a bound while a score is open. */
export function longer({ played, better, resistance }: MoveReview): string {
  const isExact = played.score !== null && better?.score !== null;
  return `${isExact ? "" : "at least "}${counted(resistance ?? 0, "move")} longer`;
}

export function fault(graded: MoveReview, names: Colours): string {
  const { player, played, better, grade, resistance } = graded;
  const made = `${names[player]} played ${played.column + 1} (${worth(played)}), ${FAULTS[grade]}.`;
  if (!better) return made;
  if (resistance) return `${made} ${better.column + 1} holds out ${longer(graded)}.`;
  return `${made} Better was ${better.column + 1} (${worth(better)}).`;
}

/** The engine's own words, in which Red is always the first player. */
export function told({ text }: Explanation, names: Colours): string {
  return text.replace(/Red|Yellow/g, (it) => names[it === "Red" ? "first" : "second"]);
}

export function tally(mistakes: MoveReview[], names: Colours): string {
  if (mistakes.length === 0) return "No mistakes found.";
  const by = (player: Player) =>
    `${mistakes.filter((it) => it.player === player).length} by ${names[player]}`;
  return `Mistakes: ${by("first")}, ${by("second")}. Pick one to see the better move, or try again.`;
}

export function opening({ offer, better_offer, choice }: OpeningReview): string {
  const judged = (grade: Grade) => (isMistake({ grade }) ? FAULTS[grade] : "sound");
  const better = better_offer.map((it) => it + 1).join(" ");
  const parts = [
    offer && `The offer was ${judged(offer)}${better && `: ${better} is more even`}.`,
    choice && `The choice of colour was ${judged(choice)}.`,
  ];
  return parts.filter(Boolean).join(" ");
}
