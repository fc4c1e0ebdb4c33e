/** The query of the page's address, which holds a session. Defaults are left out. */

import type { SwapRule } from "fourfold";
import {
  begin,
  boardAt,
  gameUpTo,
  isComputers,
  lineOf,
  type Read,
  type Session,
  stageAt,
} from "./session.js";

export async function readAddress(query: string, readGame: Read): Promise<Session> {
  const parameters = new URLSearchParams(query);

  function read(name: string, form: RegExp, expected: string) {
    const text = parameters.get(name);
    if (text === null || form.test(text)) return text ?? undefined;
    throw new Error(`${name} must be ${expected}`);
  }
  function number(name: string, form = /^\d+$/, expected = "a whole number") {
    const text = read(name, form, expected);
    return text === undefined ? undefined : Number(text);
  }
  const toggle = (name: string) => read(name, /^(on|off)$/, "on or off");
  const colour = (name: string) => read(name, /^(red|yellow)$/, "red or yellow");

  const size = read("size", /^\d+x\d+$/, "columns by rows, like 7x6");
  const [width, height] = size?.split("x").map(Number) ?? [];
  const rules = {
    width,
    height,
    connect: number("connect"),
    diagonals: toggle("diagonals") !== "off",
  };
  const swap = number("swap", /^[013]$/, "1 or 3, or 0 for none") as SwapRule | undefined;
  const [fen, pos] = [parameters.get("fen"), parameters.get("pos") ?? ""];
  const game = await readGame({
    rules,
    swap,
    ...(fen === null ? { position: pos } : { position: fen, moves: pos }),
  });
  const variations = parameters
    .getAll("var")
    .map((moves) => readGame({ ...gameUpTo(game, 0), moves }));
  const fresh = begin(game, ...(await Promise.all(variations)));

  const [line, began] = [number("line") ?? 0, colour("began") ?? "red"];
  const shown = number("shown") ?? lineOf({ ...fresh, line }).turns.length;
  stageAt(lineOf({ ...fresh, line }), shown);
  return {
    ...fresh,
    line,
    shown,
    isLive: !parameters.has("shown"),
    yellowBegan: began === "yellow",
    review: toggle("review") === "on" ? "on" : fresh.review,
    level: number("level", /^([1-9]|10)$/, "a number from 1 to 10"),
    computer: colour("computer") === began ? "first" : "second",
    hints: toggle("hints") !== "off",
    threats: toggle("threats") === "on",
  };
}

export function writeAddress(session: Session): string {
  const { lines, line, shown, level, computer, yellowBegan } = session;
  const [game, ...variations] = lines;
  const { fen, ply, width, height, connect, diagonals } = boardAt(game, 0);
  const size = `${width}x${height}`;
  const isWaiting = !session.isLive && isComputers(session);
  const fields: [string, string | number | false][] = [
    ["fen", ply > 0 && fen],
    ["pos", game.notation || false],
    ["size", ply === 0 && size !== "7x6" && size],
    ["connect", connect !== 4 && connect],
    ["diagonals", !diagonals && "off"],
    ["swap", game.swap || false],
    ["began", yellowBegan && "yellow"],
    ...variations.map((it): [string, string] => ["var", it.notation]),
    ["line", line || false],
    ["shown", (shown < lineOf(session).turns.length || isWaiting) && shown],
    ["level", level ?? false],
    ["computer", computer === "first" && (yellowBegan ? "yellow" : "red")],
    ["hints", !session.hints && "off"],
    ["threats", session.threats && "on"],
    ["review", session.review === "on" && !boardAt(game, game.turns.length).outcome && "on"],
  ];
  const given = fields.filter(([, value]) => value !== false);
  const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`])).toString();
  return query && `?${query}`;
}
