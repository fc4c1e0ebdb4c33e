/** What the typed calls give: the JSON that every front end of fourfold gets. Columns and rows count from 0. */

export type Player = "first" | "second";

export interface Rules {
  width: number;
  height: number;
  /** The discs in a winning line. */
  connect: number;
  diagonals: boolean;
}

export interface Cell {
  column: number;
  /** Row 0 is at the bottom. */
  row: number;
}

export interface Position extends Rules {
  fen: string;
  /** The discs on the board. */
  ply: number;
  side_to_move: Player;
  /** The winner, or `null` while the game goes on. */
  outcome: Player | "draw" | null;
  legal_moves: number[];
  /** The empty cells where each player's disc would complete a line. */
  threats: Record<Player, Cell[]>;
  winning_cells: Cell[];
}

export interface Board extends Position {
  /** The discs, as `cells[column][row]`. */
  cells: (Player | null)[][];
}

/** The discs that the opener places before the other player may swap sides, or 0 for no such rule. */
export type SwapRule = 0 | 1 | 3;

/** A column, or the taking over of the first side. */
export type Turn = number | "swap";

/** How a game stands between two turns. */
export interface Stage {
  /** The moves so far, which is an index of `positions`. */
  moves: number;
  /** Whose turn it is: `first` for the player who opened, whatever side that has now. */
  mover: Player;
  openers_side: Player;
  /** Whether the next disc is one of those that the opener places under a swap rule. */
  offering: boolean;
  may_swap: boolean;
}

export interface Game {
  moves: number[];
  /** The moves as text: digits that count from 1, or letters on boards wider than 9, and any `swap`. */
  notation: string;
  /** The position before each move, and then the one after the last. */
  positions: Board[];
  swap: SwapRule;
  /** The moves, and any swap. */
  turns: Turn[];
  /** One before each turn, and one after the last. */
  stages: Stage[];
}

/** What is proven of a score. 0 is a draw, and a quicker win scores more. */
export interface Bounds {
  lower: number;
  upper: number;
}

/** What one move is worth to the player who makes it. */
export interface Assessment {
  column: number;
  /** The result, if it is proven. */
  verdict: "win" | "draw" | "loss" | null;
  /** The exact score, if it is proven. */
  score: number | null;
  bounds: Bounds;
  /** A guess in hundredths, where there is no verdict. */
  estimate: number | null;
  /** From 0 for a loss to 1 for a win. */
  expected_points: number;
  /** The discs that perfect play adds, if the score is exact. */
  plies_to_end: number | null;
  /** The N of "wins in N" or "loses in N", if the score is exact. */
  moves_to_end: number | null;
  /** The move, and the best play after it. */
  line: number[];
}

export type Idea =
  | "win_at_once"
  | "double_threat"
  | "stacked_threats"
  | "forcing_sequence"
  | "zugzwang"
  | "follow_up"
  | "none";

/** Why a position has its proven result. */
export interface Explanation {
  /** The winner, or in a draw the side to move. */
  player: Player;
  verdict: "win" | "draw";
  /** The N of "wins in N", if there is a winner and the score is exact. */
  moves_to_end: number | null;
  /** The moves after which the idea holds, or with no idea all that are known. */
  line: number[];
  /** How the player gets the result from there, against every defence. */
  idea: Idea;
  /** The moves of a forcing sequence, which follow the line. */
  sequence: number[];
  /** The empty cells on which the player wins. */
  threats: Cell[];
  /** The cells that following up gets. */
  claimed: Cell[];
  /** The lines that those cells complete. */
  winning_cells: Cell[];
  /** All this in a sentence or two, in which Red is the first player. */
  text: string;
}

export interface Analysis {
  position: Position;
  best_move: number | null;
  /** Whether every move has its exact score. */
  exact: boolean;
  /** One for each column, and `null` where it cannot be played. */
  columns: (Assessment | null)[];
  /** Reports of progress have none, nor has a position whose result is open. */
  explanation: Explanation | null;
  depth: number;
  nodes: number;
  seconds: number;
}

export type Grade =
  "best" | "good" | "slower_win" | "quicker_loss" | "inferior" | "likely_mistake" | "mistake";

export interface MoveReview {
  /** The discs on the board before the move. */
  ply: number;
  player: Player;
  /** The position before the move. */
  fen: string;
  grade: Grade;
  /** Whether the grade is final. */
  exact: boolean;
  played: Assessment;
  /** The move to have played, unless the grade is `best` or `good`. */
  better: Assessment | null;
  /** After a mistake whose result is proven, the explanation of the position that it leads to. */
  allowed: Explanation | null;
  /** After a `quicker_loss`, how many moves longer the better move holds out, at least. */
  resistance: number | null;
  /** What is proven of the score of the best move. */
  bounds: Bounds;
  /** The points that the first player expects after the move. */
  first_player_points: number;
}

/** The grades of an opening under a swap rule. */
export interface OpeningReview {
  /** The position that was offered, and its best move. */
  fen: string;
  best: Assessment;
  offer: Grade | null;
  /** After a mistake, the discs of a more even offer. */
  better_offer: number[];
  swapped: boolean;
  choice: Grade | null;
}

export interface Review {
  /** Under a swap rule, the moves start after the offer, which this grades. */
  opening: OpeningReview | null;
  start: Position;
  end: Position;
  /** A review that was stopped lacks its earliest moves. */
  complete: boolean;
  exact: boolean;
  moves: MoveReview[];
  /** The `ply` of the loser's move with the most `resistance`. */
  longest_resistance: number | null;
  nodes: number;
  seconds: number;
}
