/** The package's calls and their options. */

import type {
  Analysis,
  Explanation,
  Game,
  MoveReview,
  Position,
  Review,
  Rules,
  SwapRule,
  Turn,
} from "./results.js";

export type * from "./results.js";

/** Starts an engine for typed calls, in a worker of its own. */
export type StartEngine = (options?: EngineOptions) => Promise<Engine>;

/** Starts an engine that speaks the text protocol, in a worker of its own. */
export type StartProtocol = (options: ProtocolOptions) => Promise<Protocol>;

/** Where a file is: a URL, or in Node a path or a `URL` object of a file. */
export type Address = string | URL;

export interface BookOptions {
  /** One opening book in place of all the package's. `false` loads none. */
  book?: Address | false;
  /** The folder that holds a copy of the package's `books`. */
  books?: Address;
}

/** The package finds its own files, unless a bundler has left them behind. */
export interface FileOptions extends BookOptions {
  /** The package's `worker.js`, or in Node its `node-worker.mjs`. */
  worker?: Address;
  /** The package's `fourfold.wasm`. */
  wasm?: Address;
  /** The package's `fourfold.net`, or another network. `false` keeps the small built-in one. */
  network?: Address | false;
  /** In a browser, gets the bytes that have come so far of each file. */
  onDownload?(file: "engine" | "network" | "book" | "proof", bytes: number): void;
}

export interface EngineOptions extends FileOptions {
  /** MiB for the tables, 64 by default. */
  hash?: number;
  /** Where random choices start. Unless it is 0, the default, full strength varies its moves too. */
  seed?: number;
}

export interface ProtocolOptions extends FileOptions {
  /** Gets each line that the engine prints, without its line break. */
  onLine(line: string): void;
}

interface Running {
  /** Resolves once the network is in use. Until then, or if this rejects, a small built-in one serves. */
  readonly networkLoaded: Promise<void>;
  /**
   * Resolves once the book for the last board used, at first 7x6, is in use, or at once if there is
   * none. Until then, or if this rejects, answers come from search.
   */
  readonly bookLoaded: Promise<void>;
  /** Ends the worker at once, and rejects the calls that wait. Node does not exit before this. */
  close(): void;
}

export interface Protocol extends Running {
  /** Sends a command, or several with line breaks between them. */
  send(commands: string): void;
  /** Resolves after `quit` or `close()`, and rejects if the engine fails. */
  readonly closed: Promise<void>;
}

/** Searches take turns, in the order of the calls, and each profits from what the others proved. */
export interface Engine extends Running {
  /** The moves of a game and all its positions. This does not wait for a search. */
  read(game: GameInput): Promise<Game>;
  /** What each column is worth at the end of the game. With no limit, it searches for up to a second. */
  analyze(game: GameInput, options?: AnalyzeOptions): Promise<Analysis>;
  /** Why the last position has its result, or `null` if the game is over or the limits leave it open. */
  explain(game: GameInput, options?: SearchOptions): Promise<Explanation | null>;
  /** A grade for each move of the game. Limits hold for each move. */
  review(game: GameInput, options?: ReviewOptions): Promise<Review>;
  /** The column to play, from 0, or `null` if the game is over. */
  move(game: GameInput, options?: MoveOptions): Promise<number | null>;
  /** As `move`, but under a swap rule it offers an even opening and takes the better side. */
  turn(game: GameInput, options?: MoveOptions): Promise<Turn | null>;
  /** Adds a proof to what later calls know, in place of any other. Gives the empty board of its rules. */
  loadProof(file: string | URL | File): Promise<Position>;
}

/** A game, or only its `position`. */
export type GameInput =
  | string
  | {
      /** Text in any form that fourfold reads, such as `4453`, a grid or `FEN moves 44`. Digits count from 1. */
      position?: string;
      /** What is played after that: columns that count from 0, or text. */
      moves?: readonly Turn[] | string;
      /** By default 7 by 6, with lines of 4 and diagonals. A FEN or a grid brings its own size. */
      rules?: Partial<Rules>;
      /** The opening rule, by default none. */
      swap?: SwapRule;
      /** The marks of a board's cells, unless they are usual ones such as `.xo` or `012`. */
      marks?: readonly [empty: string, first: string, second: string];
      /** The order of a board's cells. Each column starts at its bottom. */
      layout?: "top-first" | "bottom-first" | "columns-first";
      /** The mark that began; `"mover"` if the first mark is always to move; or `"either"`. */
      first?: string;
    };

/** Limits combine: the first to be reached ends the search. */
export interface SearchOptions {
  /** The most milliseconds. */
  time?: number;
  /** The most positions to visit. */
  nodes?: number;
  /** The most plies to look ahead. The solver and the book are then not used. */
  depth?: number;
  /** Go on until the scores are exact, at full strength, unless another limit comes first. */
  solve?: boolean;
  /** Stops the search. The call then resolves with what it has found, and the tables keep that. */
  signal?: AbortSignal;
}

export interface AnalyzeOptions extends SearchOptions {
  /** Gets each new finding, at least once a second. */
  onProgress?(analysis: Analysis): void;
}

export interface ReviewOptions extends SearchOptions {
  /** Gets each move when it is graded, from the last to the first. */
  onProgress?(move: MoveReview): void;
}

export interface MoveOptions extends SearchOptions {
  /** From 1, for beginners, to 10, the default. */
  level?: number;
}
