/** All of the page's state: a game with its variations, the place that is shown, and who plays. */

import type { Board, Game, GameInput, Player, Rules, Stage, Turn } from "fourfold";

export interface Settings {
  /** The computer's level, if it plays. */
  level: number | undefined;
  /** Whether the computer opens the game or answers. A swap changes its side, but not this. */
  computer: Player;
  hints: boolean;
  threats: boolean;
}

/** An explanation, with some steps of its line on the board; or another try at a move. */
export type Lesson = { kind: "why"; step: number } | { kind: "retry"; tried?: number };

export interface Session extends Settings {
  /** The game, and then its variations. Each is a whole game from the same start. */
  lines: readonly [Game, ...Game[]];
  line: number;
  /** The turns of that line that are on the board. */
  shown: number;
  /** Whether the first side has the yellow discs, as on some pasted boards. */
  yellowBegan: boolean;
  /** A pasted board as it stands if the other colour began, where that is possible too. */
  otherReading: Game | undefined;
  /** Whether the computer takes its turn. It waits where the player has only come to look. */
  isLive: boolean;
  isLookingDeeper: boolean;
  review: "off" | "on" | "stopped";
  lesson: Lesson | undefined;
}

export type Read = (game: GameInput) => Promise<Game>;

/** Shows the first `shown` turns of a line, and ends what was going on at the last place. */
export function goTo(line: number, shown: number) {
  return { line, shown, isLive: false, isLookingDeeper: false, lesson: undefined };
}

/** Starts afresh at the end of `game`. */
export function begin(game: Game, ...variations: Game[]) {
  return {
    ...goTo(0, game.turns.length),
    lines: [game, ...variations] as const,
    yellowBegan: false,
    otherReading: undefined,
    review: reviewOf(game, "off"),
  };
}

/** Takes `turns` at the place shown. They follow a line, lengthen it, or else make a variation. */
export async function take(now: Session, turns: Turn[], read: Read): Promise<Partial<Session>> {
  const path = [...lineOf(now).turns.slice(0, now.shown), ...turns];
  const arrive = (line: number) => ({
    ...goTo(line, path.length),
    isLive: true,
    otherReading: undefined,
  });
  const has = (it: Game) => sharedTurns(it.turns, path) === path.length;
  const known = has(lineOf(now)) ? now.line : now.lines.findIndex(has);
  if (known >= 0) return arrive(known);
  const added = await read({ ...gameUpTo(lineOf(now), 0), moves: path });
  const ended = now.lines.findIndex((it) => sharedTurns(it.turns, path) === it.turns.length);
  const line = ended < 0 ? now.lines.length : ended;
  const lines: [Game, ...Game[]] = [...now.lines];
  lines[line] = added;
  // After a take-back against the computer, the line that is played to its end is the game.
  const isOver = (it: Game) => Boolean(boardAt(it, it.turns.length).outcome);
  if (now.level !== undefined && isOver(added) && !isOver(lines[0]))
    return { ...arrive(0), ...promote({ ...now, lines, line }) };
  return { ...arrive(line), lines, review: line === 0 ? reviewOf(added, now.review) : now.review };
}

/** The last place of the game that the variation shown has too. */
export function backToGame(now: Session) {
  return goTo(0, Math.min(now.shown, sharedTurns(now.lines[0].turns, lineOf(now).turns)));
}

/** Makes the variation shown the game, and the game a variation. */
export function promote(now: Session): Partial<Session> {
  const game = lineOf(now);
  const others = now.lines.filter((it) => it !== game);
  return { lines: [game, ...others], line: 0, review: reviewOf(game, now.review) };
}

export function removeVariation(now: Session): Partial<Session> {
  const [game, ...variations] = now.lines;
  return { ...backToGame(now), lines: [game, ...variations.filter((it) => it !== lineOf(now))] };
}

function reviewOf(game: Game, before: Session["review"]): Session["review"] {
  return game.moves.length > 0 && boardAt(game, game.turns.length).outcome ? "on" : before;
}

function sharedTurns(one: readonly Turn[], other: readonly Turn[]): number {
  const parting = one.findIndex((turn, index) => turn !== other[index]);
  return parting < 0 ? one.length : parting;
}

export function lineOf({ lines, line }: Pick<Session, "lines" | "line">): Game {
  const game = lines[line];
  if (!game) throw new Error(`there is no variation ${line}`);
  return game;
}

export function stageAt({ stages, turns }: Game, place: number): Stage {
  const stage = stages[place];
  if (!stage) throw new Error(`the game has only ${turns.length} moves, not ${place}`);
  return stage;
}

export function boardAt(game: Game, place: number): Board {
  return game.positions[stageAt(game, place).moves] as Board;
}

export const stageOf = (session: Session) => stageAt(lineOf(session), session.shown);
export const boardOf = (session: Session) => boardAt(lineOf(session), session.shown);

export function rulesOf({ width, height, connect, diagonals }: Rules): Rules {
  return { width, height, connect, diagonals };
}

/** `board`, and `moves` after it, as the engine takes them. */
export function gameFrom(board: Board, moves: Turn[] = []) {
  return { position: board.fen, rules: rulesOf(board), moves };
}

export function gameUpTo(game: Game, place: number) {
  return { ...gameFrom(boardAt(game, 0), game.turns.slice(0, place)), swap: game.swap };
}

export function isComputers(session: Session, place = session.shown): boolean {
  const game = lineOf(session);
  const isToMove = stageAt(game, place).mover === session.computer;
  return session.level !== undefined && isToMove && !boardAt(game, place).outcome;
}

export const awaitsComputer = (session: Session) => session.isLive && isComputers(session);

/** The place before or after the one shown, passing over the computer's turns. */
export function neighbour(session: Session, step: -1 | 1): number | undefined {
  const last = lineOf(session).turns.length;
  let place = session.shown + step;
  while (place >= 0 && place < last && isComputers(session, place)) place += step;
  return place >= 0 && place <= last ? place : undefined;
}
