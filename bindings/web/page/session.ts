/** A game, the place in it that is shown, and who plays. */

import type { Board, Game, GameInput, Player, Rules } from "fourfold";

export interface Settings {
  /** The computer's level, if it plays. */
  level: number | undefined;
  computer: Player;
  hints: boolean;
}

export interface Session extends Settings {
  game: Game;
  /** The moves that are on the board. The rest can be redone. */
  shown: number;
}

/** A session whose game the engine has yet to read. By default all its moves are shown. */
export interface Wish extends Settings {
  game: GameInput;
  shown: number | undefined;
}

export function boardAt({ game }: Session, moves: number): Board {
  const board = game.positions[moves];
  if (!board) throw new Error(`the game has only ${game.moves.length} moves, not ${moves}`);
  return board;
}

export function rulesOf(session: Session): Rules {
  const { width, height, connect, diagonals } = boardAt(session, 0);
  return { width, height, connect, diagonals };
}

/** The game with its first `count` moves, and then `more`. */
export function gameUpTo(session: Session, count: number, ...more: number[]): GameInput {
  const moves = [...session.game.moves.slice(0, count), ...more];
  return { position: boardAt(session, 0).fen, moves, rules: rulesOf(session) };
}

export function wholeGame(session: Session): GameInput {
  return gameUpTo(session, session.game.moves.length);
}

/** The computer only moves at the end of the game, so that looking back changes nothing. */
export function awaitsComputer(session: Session): boolean {
  return session.shown === session.game.moves.length && isComputers(session, session.shown);
}

/** The place before or after the one shown, passing over the computer's turn. */
export function neighbour(session: Session, step: -1 | 1): number | undefined {
  const last = session.game.moves.length;
  let place = session.shown + step;
  if (place >= 0 && place < last && isComputers(session, place)) place += step;
  return place >= 0 && place <= last ? place : undefined;
}

function isComputers(session: Session, moves: number): boolean {
  const { outcome, side_to_move } = boardAt(session, moves);
  return session.level !== undefined && !outcome && side_to_move === session.computer;
}
