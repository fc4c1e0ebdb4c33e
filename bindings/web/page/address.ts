/** The query of the page's address, which holds all of a session. Defaults are left out. */

import type { GameInput } from "fourfold";
import { boardAt, type Session, type Wish } from "./session.js";

export function readAddress(query: string): Wish {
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
  const isOn = (name: string) => read(name, /^(on|off)$/, "on or off") !== "off";

  const size = read("size", /^\d+x\d+$/, "columns by rows, like 7x6");
  const [width, height] = size?.split("x").map(Number) ?? [];
  const rules = { width, height, connect: number("connect"), diagonals: isOn("diagonals") };
  const [fen, pos] = [parameters.get("fen"), parameters.get("pos") ?? ""];
  return {
    game: fen === null ? { position: pos, rules } : { position: fen, moves: pos, rules },
    shown: number("shown"),
    level: number("level", /^([1-9]|10)$/, "a number from 1 to 10"),
    computer: read("computer", /^(red|yellow)$/, "red or yellow") === "red" ? "first" : "second",
    hints: isOn("hints"),
  };
}

/** The game that `text` holds, if it is a link. */
export function gameOfLink(text: string): GameInput | undefined {
  if (!/^\s*https?:\/\//.test(text)) return undefined;
  const { search } = new URL(text);
  if (!/[?&](pos|fen|size|connect|diagonals)=/.test(search))
    throw new Error("the link has no game");
  return readAddress(search).game;
}

export function writeAddress(session: Session): string {
  const { game, shown, level, computer, hints } = session;
  const { fen, ply, width, height, connect, diagonals } = boardAt(session, 0);
  const size = `${width}x${height}`;
  const fields = Object.entries({
    fen: ply > 0 && fen,
    pos: game.notation || false,
    size: ply === 0 && size !== "7x6" && size,
    connect: connect !== 4 && connect,
    diagonals: !diagonals && "off",
    shown: shown < game.moves.length && shown,
    level: level ?? false,
    computer: computer === "first" && "red",
    hints: !hints && "off",
  });
  const given = fields.filter(([, value]) => value !== false);
  const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`])).toString();
  return query && `?${query}`;
}
