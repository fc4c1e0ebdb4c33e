/** A search cannot use a book that comes later, so it waits a little for one that is on its way. */

import { type Link, Pending } from "./link.js";
import { toJson } from "./messages.js";
import type { GameInput, MoveOptions } from "./types.js";

/** From the start of its download. Enough for any book but that of 7x6, even on a slow line. */
const BOOK_WAIT_MS = 1000;
const TOP_LEVEL = 10;

type Game = Exclude<GameInput, string>;

/** Whether a search would use a book, and has no `time` that the wait would overrun. */
export function wantsBook({ time, depth, level, solve }: MoveOptions): boolean {
  return time == null && depth == null && (Boolean(solve) || (level ?? TOP_LEVEL) === TOP_LEVEL);
}

export function bookWaiter(link: Link): (game: Game, signal?: AbortSignal) => Promise<void> {
  // Reading a game sends for its book, but would be a large part of a quick search.
  const rulesMet = new Set<string | undefined>();
  return async (game, signal) => {
    const rules = toJson(game?.rules);
    // Any other text may be a FEN or a grid, which brings its own size.
    const isSizedByRules = /^[\da-l]*$/.test(game?.position ?? "");
    if (isSizedByRules && rulesMet.has(rules)) return;
    await link.ask({ kind: "read", game: toJson(game) });
    await waitForDownload(link, signal);
    if (isSizedByRules && !signal?.aborted) rulesMet.add(rules);
  };
}

async function waitForDownload(link: Link, signal?: AbortSignal): Promise<void> {
  const time = link.bookSentAt + BOOK_WAIT_MS - performance.now();
  if (time <= 0 || signal?.aborted) return;
  const over = new Pending<void>();
  const end = () => over.resolve();
  const timer = setTimeout(end, time);
  signal?.addEventListener("abort", end);
  link.loadBook().then(end, end);
  await over.promise;
  clearTimeout(timer);
  signal?.removeEventListener("abort", end);
}
