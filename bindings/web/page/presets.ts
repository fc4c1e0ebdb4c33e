/** The games that people play, each as one choice. */

import type { Game, Rules, SwapRule } from "fourfold";
import { boardAt, rulesOf } from "./session.js";

/** All that a new game needs. Without a position, its board is empty. */
export interface Setup {
  rules: Rules;
  swap: SwapRule;
  position?: string;
}

const board = (width: number, height: number, connect = 4) => ({
  width,
  height,
  connect,
  diagonals: true,
});

export const PRESETS: Record<string, Setup> = {
  Standard: { rules: board(7, 6), swap: 0 },
  "Board Game Arena 9×8": { rules: board(9, 8), swap: 3 },
  "Board Game Arena 9×9": { rules: board(9, 9), swap: 3 },
  "Board Game Arena 10×10": { rules: board(10, 10), swap: 3 },
  "CodinGame 9×7": { rules: board(9, 7), swap: 1 },
  "Hasbro’s five in a row": {
    rules: board(9, 6, 5),
    swap: 0,
    position: "r7y/y7r/r7y/y7r/r7y/y7r r",
  },
};

export function hasRules(game: Game, { rules, swap }: Setup): boolean {
  const own = rulesOf(boardAt(game, 0));
  return game.swap === swap && JSON.stringify(own) === JSON.stringify(rulesOf(rules));
}

/** The name of the preset that `game` is played under, or "" if there is none. */
export function presetOf(game: Game): string {
  const fits = (it: Setup) =>
    hasRules(game, it) && (!it.position || it.position === boardAt(game, 0).fen);
  return Object.entries(PRESETS).find(([, it]) => fits(it))?.[0] ?? "";
}
