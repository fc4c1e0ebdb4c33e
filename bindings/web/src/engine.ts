/** The typed calls. `wasm/calls.rs` answers them. */

import { bookWaiter, wantsBook } from "./book-wait.js";
import { FILE_OPTIONS } from "./files.js";
import { Link, Pending, type Platform } from "./link.js";
import { toJson } from "./messages.js";
import type { Engine, EngineOptions, GameInput, SearchOptions } from "./types.js";

type Reply = { progress: never } | { result: never } | { error: string };

export async function openEngine(platform: Platform, options: EngineOptions): Promise<Engine> {
  const link = await Link.open(platform, "calls", options);
  let running: Pending<never> | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  const waitForBook = bookWaiter(link);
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
    if (wantsBook(limits)) {
      // The search itself reports a bad game, and can do without the book.
      queue = queue.then(() => waitForBook(request.game, signal)).catch(() => {});
    }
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
