/** Keeps the engine at work on what a session needs: a review, and hints or the computer's move. */

import type { Analysis, Engine, MoveReview } from "fourfold";
import { awaitsComputer, boardAt, gameUpTo, type Session, wholeGame } from "./session.js";

const HINT_MS = 2_000;
const DEEPER_MS = 600_000;
/** An instant reply would land before the player's own disc. */
const SHORTEST_REPLY_MS = 400;

export interface Findings {
  readonly analysis: Analysis | undefined;
  readonly isLookingDeeper: boolean;
  /** The graded moves, in the order of play. It is a new array whenever they change. */
  readonly grades: readonly MoveReview[];
  readonly isReviewing: boolean;
}

interface Listener {
  onFindings(): void;
  onMove(session: Session, column: number): void;
  onError(error: unknown): void;
}

export class Thinker implements Findings {
  analysis: Analysis | undefined;
  isLookingDeeper = false;
  grades: readonly MoveReview[] = [];
  readonly #engine: Engine;
  readonly #listener: Listener;
  /** Aborting one of these stops its work. What the work finds is dropped once it is replaced. */
  #search: AbortController | undefined;
  #review: AbortController | undefined;
  #game = "";

  constructor(engine: Engine, listener: Listener) {
    this.#engine = engine;
    this.#listener = listener;
  }

  get isReviewing(): boolean {
    return this.#review !== undefined;
  }

  /** Turns to `session`. A review lasts for as long as the game is the same. */
  follow(session: Session): void {
    this.analysis = undefined;
    const game = JSON.stringify(wholeGame(session));
    const isNew = game !== this.#game;
    if (isNew) {
      this.#game = game;
      this.stopReview();
      this.grades = [];
    }
    const length = session.game.moves.length;
    if (isNew && length > 0 && boardAt(session, length).outcome) this.review(session);
    else this.#think(session, HINT_MS);
  }

  /** Does again what was done without the network or the opening book. */
  reconsider(session: Session): void {
    if (this.isReviewing || this.grades.some((it) => !it.exact)) this.review(session);
    else if (!this.analysis?.exact && !this.isLookingDeeper) this.#think(session, HINT_MS);
  }

  lookDeeper(session: Session): void {
    this.#think(session, DEEPER_MS);
  }

  stopLooking(): void {
    this.#search?.abort();
  }

  review(session: Session): void {
    this.stopReview();
    const job = new AbortController();
    this.#review = job;
    this.grades = [];
    const onProgress = (graded: MoveReview) => {
      if (this.#review !== job) return;
      this.grades = [graded, ...this.grades];
      this.#listener.onFindings();
    };
    this.#engine
      .review(wholeGame(session), { signal: job.signal, onProgress })
      .then(() => this.#review === job && this.stopReview())
      .then(this.#listener.onFindings, this.#listener.onError);
    // The hints give way, and start again when the review is done.
    this.#think(session, HINT_MS);
  }

  stopReview(): void {
    this.#review?.abort();
    this.#review = undefined;
  }

  #think(session: Session, time: number): void {
    this.#search?.abort();
    const job = new AbortController();
    this.#search = job;
    this.isLookingDeeper = time === DEEPER_MS;
    if (awaitsComputer(session)) {
      this.#reply(session, job).catch(this.#listener.onError);
    } else if (session.hints && !boardAt(session, session.shown).outcome) {
      this.#hint(session, time, job).catch(this.#listener.onError);
    }
  }

  async #reply(session: Session, job: AbortController) {
    const [column] = await Promise.all([
      this.#engine.move(wholeGame(session), { level: session.level, signal: job.signal }),
      new Promise((resolve) => setTimeout(resolve, SHORTEST_REPLY_MS)),
    ]);
    if (this.#search === job && column !== null) this.#listener.onMove(session, column);
  }

  async #hint(session: Session, time: number, job: AbortController) {
    const onProgress = (analysis: Analysis) => {
      // A new search of the same position passes through what the last has bettered.
      if (this.#search !== job || (!analysis.exact && analysis.depth < (this.analysis?.depth ?? 0)))
        return;
      this.analysis = analysis;
      this.#listener.onFindings();
    };
    const game = gameUpTo(session, session.shown);
    onProgress(await this.#engine.analyze(game, { time, signal: job.signal, onProgress }));
    if (this.#search === job) this.isLookingDeeper = false;
    this.#listener.onFindings();
  }
}
