/** Reads what a player pastes: a link, or any form of position that the engine knows. */

import { readAddress } from "./address.js";
import { begin, boardAt, boardOf, type Read, rulesOf, type Session } from "./session.js";

export async function paste(text: string, now: Session, read: Read): Promise<Partial<Session>> {
  if (!text.trim()) throw new Error("there is nothing to load");
  const query = /\?([^\s#]*&)?(pos|fen|size|connect|diagonals|swap)=[^\s#]*/.exec(text)?.[0];
  if (query) {
    const { level, computer, hints, threats } = now;
    return { ...(await readAddress(query, read)), level, computer, hints, threats, isLive: false };
  }
  if (/^\s*https?:\/\//.test(text)) throw new Error("the link has no game");

  const game = { position: text, rules: rulesOf(boardOf(now)), swap: now.lines[0].swap };
  const [red, yellow] = await Promise.allSettled([read(game), read({ ...game, first: "y" })]);
  const other = yellow.status === "fulfilled" ? yellow.value : undefined;
  if (red.status === "fulfilled") {
    const differs = other && boardAt(other, 0).fen !== boardAt(red.value, 0).fen;
    return { ...begin(red.value), otherReading: differs ? other : undefined };
  }
  if (other) return { ...begin(other), yellowBegan: true };
  // The engine's advice names options that the page does not have.
  throw new Error(red.reason.message.replace(/[:;][^:;]*(marks=|layout=|first=|--size).*/, ""));
}

/** Changes to the other way of reading a pasted board. */
export function readOtherWay({ otherReading, lines, yellowBegan }: Session): Partial<Session> {
  return otherReading
    ? { ...begin(otherReading), otherReading: lines[0], yellowBegan: !yellowBegan }
    : {};
}
