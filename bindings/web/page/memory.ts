/** What the engine has found, by position. It serves every line, and outlasts a reload. */

import type { Analysis, Board, Explanation, Game, MoveReview, OpeningReview } from "fourfold";
import { boardAt, gameFrom, gameUpTo, stageAt } from "./session.js";

/** A page whose findings have another form must use another name. */
const STORE = "fourfold findings 1";
/** The latest findings of each kind that are stored, which fit well within a browser's quota. */
const MOST_STORED = 400;

export interface Finding<T> {
  value: T;
  /** How many of the engine's files had come, so that it is sought again with more. -1 if it was cut short. */
  files: number;
}

/** An explanation, with the board before each of its moves and after the last. */
export interface Why {
  explanation: Explanation;
  steps: Game;
}

export class Memory {
  readonly hints: Map<string, Finding<Analysis>>;
  readonly grades: Map<string, Finding<MoveReview>>;
  readonly openings: Map<string, Finding<OpeningReview | null>>;
  readonly whys = new Map<string, Finding<Why | null>>();

  constructor() {
    const [hints, grades, openings] = stored();
    this.hints = restored(hints);
    this.grades = restored(grades);
    this.openings = restored(openings);
    addEventListener("pagehide", () => {
      const latest = [this.hints, this.grades, this.openings].map((it) =>
        [...it].slice(-MOST_STORED),
      );
      sessionStorage.setItem(STORE, JSON.stringify(latest));
    });
  }

  /** Each move of `game` that gets a grade of its own, with that grade if it is known. */
  movesOf(game: Game) {
    return game.turns.flatMap((column, place) => {
      if (column === "swap" || stageAt(game, place).offering) return [];
      const board = boardAt(game, place);
      return { place, board, column, graded: this.grades.get(keyOf(board, column))?.value };
    });
  }
}

/** Names a position, or a move in it. */
export function keyOf(board: Board, ...column: number[]): string {
  return JSON.stringify(gameFrom(board, column));
}

/** The game as far as its choice of sides, if it has had one. */
export function openingOf(game: Game) {
  const choice = game.stages.findIndex((it) => it.may_swap);
  return choice >= 0 && choice < game.turns.length ? gameUpTo(game, choice + 1) : undefined;
}

/** Only the network and the book outlast a reload, so a proof that comes later counts as new. */
function restored<T>(all: [string, Finding<T>][] = []): Map<string, Finding<T>> {
  return new Map(all.map(([key, it]) => [key, { ...it, files: Math.min(it.files, 2) }]));
}

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE) ?? "[]");
  } catch {
    // A browser that blocks cookies refuses the storage too.
    return [];
  }
}
