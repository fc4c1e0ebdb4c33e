/** Follows the engine's files as they come, and tells the player. */

import type { Engine, Rules } from "fourfold";
import { byId, setText } from "./dom.js";
import { rulesOf } from "./session.js";

const NAMES = { engine: "engine", network: "network", book: "opening book", proof: "proof" };
type Kind = keyof typeof NAMES;

const noteOf = (kind: Kind) => byId(kind === "engine" ? "status" : `${kind}-note`, HTMLElement);

export function drawProgress(kind: Kind, bytes: number): void {
  setText(noteOf(kind), `Loading the ${NAMES[kind]}… ${(bytes / 1e6).toFixed(1)} MB`);
}

export class Downloads {
  readonly #engine: Engine;
  readonly #onArrival: () => void;
  /** The network, once it has come, and the proofs. */
  #common = 0;
  /** For each board that has been shown, whether its book has come. */
  readonly #books = new Map<string, boolean>();
  #board = "";

  constructor(engine: Engine, onArrival: () => void) {
    this.#engine = engine;
    this.#onArrival = onArrival;
    this.#watch("network", engine.networkLoaded, "hints are rougher and slower", () => {
      this.#common += 1;
    });
  }

  /** The files that serve the board shown. A board with no book counts as having it. */
  count(): number {
    return this.#common + Number(this.#books.get(this.#board) ?? false);
  }

  /** Turns to the board that the engine has just read. */
  watchBook(rules: Rules): void {
    const board = JSON.stringify(rulesOf(rules));
    this.#board = board;
    if (this.#books.has(board)) return;
    this.#books.set(board, false);
    this.#watch("book", this.#engine.bookLoaded, "early moves take longer to solve", () =>
      this.#books.set(board, true),
    );
  }

  addProof(name: string): void {
    this.#common += 1;
    setText(noteOf("proof"), `${name} is in use until the page is reloaded.`);
  }

  #watch(kind: Kind, loaded: Promise<void>, loss: string, arrive: () => void): void {
    drawProgress(kind, 0);
    loaded.then(
      () => {
        setText(noteOf(kind), "");
        arrive();
        this.#onArrival();
      },
      () => setText(noteOf(kind), `The ${NAMES[kind]} did not load, so ${loss}.`),
    );
  }
}
