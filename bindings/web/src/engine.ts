/** The typed calls. `wasm/calls.rs` answers them. */

import { FILE_OPTIONS } from "./files.js";
import { Link, Pending, type Platform } from "./link.js";
import type { Engine, EngineOptions, GameInput, SearchOptions } from "./types.js";

type Reply = { progress: never } | { result: never } | { error: string };

/** Enough for any book but that of 7x6, even on a slow line. */
const BOOK_WAIT_MS = 1000;

export async function openEngine(platform: Platform, options: EngineOptions): Promise<Engine> {
  const link = await Link.open(platform, "calls", options);
  let running: Pending<never> | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  const rulesMet = new Set<string | undefined>();
  link.closed.then(
    () => running?.reject(new Error("the engine is closed")),
    (error) => running?.reject(error),
  );

  function run(call: string, signal?: AbortSignal, onProgress?: (progress: never) => void) {
    const result = new Pending<never>();
    const stop = () => link.isOpen && link.send(["stop"]);
    running = result;
    link.onLine = (line) => {
      const reply: Reply = JSON.parse(line);
      if ("progress" in reply) onProgress?.(reply.progress);
      else if ("result" in reply) result.resolve(reply.result);
      else result.reject(new Error(reply.error));
    };
    link.send(signal?.aborted ? [call, "stop"] : [call]);
    signal?.addEventListener("abort", stop);
    return result.promise.finally(() => signal?.removeEventListener("abort", stop));
  }

  /** A search cannot use a book that comes later, so the one that sends for a book waits a little. */
  async function waitForNewBook(game: Exclude<GameInput, string>) {
    const rules = toJson(game?.rules);
    if (rulesMet.has(rules)) return;
    rulesMet.add(rules);
    const known = link.booksSentFor;
    await link.ask({ kind: "read", game: toJson(game) });
    if (link.booksSentFor === known) return;
    let timer: ReturnType<typeof setTimeout>;
    const patience = new Promise((done) => {
      timer = setTimeout(done, BOOK_WAIT_MS);
    });
    await Promise.race([link.loadBook(), patience]).finally(() => clearTimeout(timer));
  }

  /** The module gets one call at a time, so that a `stop` needs no address. */
  async function search(
    name: string,
    game: GameInput,
    options: SearchOptions & { onProgress?: (it: never) => void } = {},
  ) {
    if (options !== Object(options)) throw new TypeError("the options must be an object");
    const { signal, onProgress, ...limits } = options;
    if (signal && !signal.addEventListener) throw new TypeError("signal must be an AbortSignal");
    if (onProgress && typeof onProgress !== "function") {
      throw new TypeError("onProgress must be a function");
    }
    const request = { ...limits, onProgress: Boolean(onProgress), game: spelledOut(game) };
    const call = toJson({ [name]: request });
    // The search itself reports a bad game, and can do without the book.
    if (limits.time == null) queue = queue.then(() => waitForNewBook(request.game)).catch(() => {});
    const result = queue.then(() => run(call, signal, onProgress));
    queue = result.catch(() => {});
    return result;
  }

  try {
    const settings = Object.entries(options).filter(([name]) => !FILE_OPTIONS.includes(name));
    await run(toJson({ start: Object.fromEntries(settings) }));
  } catch (error) {
    link.close();
    throw error;
  }
  return {
    read: async (game) =>
      JSON.parse(await link.ask({ kind: "read", game: toJson(spelledOut(game)) })),
    analyze: (game, limits) => search("analyze", game, limits),
    explain: (game, limits) => search("explain", game, limits),
    review: (game, limits) => search("review", game, limits),
    move: (game, limits) => search("move", game, limits),
    turn: (game, limits) => search("turn", game, limits),
    loadProof: async (file) => JSON.parse(await link.supply("proof", file)),
    networkLoaded: link.networkLoaded,
    get bookLoaded() {
      return link.loadBook();
    },
    close: () => link.close(),
  };
}

function spelledOut(game: GameInput) {
  if (Array.isArray(game)) throw new TypeError("give an array of columns as { moves }");
  return typeof game === "string" ? { position: game } : (game ?? null);
}

/** JSON would write `NaN` and `Infinity` as `null`, which means "not given". As text they are refused. */
function toJson(value: unknown): string {
  return JSON.stringify(value, (_, it) =>
    typeof it === "number" && !Number.isFinite(it) ? String(it) : it,
  );
}
