/** Keeps the engine at work on what a session needs most, and puts what it finds into the memory. */

import type { Analysis, Board, Engine, Turn } from "fourfold";
import { type Finding, keyOf, type Memory, openingOf } from "./memory.js";
import { awaitsComputer, boardOf, gameFrom, gameUpTo, lineOf, type Session } from "./session.js";

const HINT_MS = 2_000;
const DEEPER_MS = 600_000;
/** An instant reply would land before the player's own disc. */
const SHORTEST_REPLY_MS = 400;

interface Job {
  /** A job goes on for as long as one of its name is the most urgent. */
  name: string;
  run(signal: AbortSignal): Promise<void>;
}

interface Listener {
  onFindings(): void;
  onTurn(turn: Turn, signal: AbortSignal): Promise<void>;
  onDeepEnd(): Promise<void>;
  onError(error: unknown): void;
}

export class Thinker {
  readonly #engine: Engine;
  readonly #memory: Memory;
  readonly #listener: Listener;
  #running: { name: string; controller: AbortController } | undefined;
  #files = 0;

  constructor(engine: Engine, memory: Memory, listener: Listener) {
    this.#engine = engine;
    this.#memory = memory;
    this.#listener = listener;
  }

  /** Turns to `session`, for whose board this many `files` have come. Call it after each finding too. */
  follow(session: Session, files: number): void {
    this.#files = files;
    const job =
      this.#reply(session) ??
      this.#lesson(session) ??
      this.#hints(session) ??
      this.#review(session);
    const name = job && `${job.name} ${files}`;
    if (name === this.#running?.name) return;
    this.#running?.controller.abort();
    this.#running = undefined;
    if (!job || !name) return;
    const controller = new AbortController();
    this.#running = { name, controller };
    job.run(controller.signal).then(() => {
      if (!controller.signal.aborted) this.#running = undefined;
      this.#listener.onFindings();
    }, this.#listener.onError);
  }

  #reply(session: Session): Job | undefined {
    if (!awaitsComputer(session)) return;
    const [game, level] = [gameUpTo(lineOf(session), session.shown), session.level];
    const run = async (signal: AbortSignal) => {
      const [turn] = await Promise.all([
        this.#engine.turn(game, { level, signal }),
        new Promise((resolve) => setTimeout(resolve, SHORTEST_REPLY_MS)),
      ]);
      if (turn !== null) await this.#listener.onTurn(turn, signal);
    };
    return { name: JSON.stringify([game, level]), run };
  }

  #lesson(session: Session): Job | undefined {
    const [board, lesson] = [boardOf(session), session.lesson];
    if (lesson?.kind === "retry")
      return lesson.tried === undefined ? undefined : this.#grade(board, lesson.tried);
    const { whys } = this.#memory;
    if (!lesson) {
      // The position may be proven by the time that it is asked about again.
      if (!whys.get(keyOf(board))?.value) whys.delete(keyOf(board));
      return;
    }
    const explain = async (signal: AbortSignal) => {
      // Stored hints may have proven more than the engine finds again after a reload.
      const explanation =
        (await this.#engine.explain(gameFrom(board), { signal })) ??
        this.#memory.hints.get(keyOf(board))?.value.explanation;
      if (!explanation) return null;
      const moves = [...explanation.line, ...explanation.sequence];
      return { explanation, steps: await this.#engine.read(gameFrom(board, moves)) };
    };
    return this.#seek("why", whys, keyOf(board), (it) => it !== null, explain);
  }

  #hints(session: Session): Job | undefined {
    const { hints, isLookingDeeper } = session;
    const [board, known, files] = [boardOf(session), this.#memory.hints, this.#files];
    const key = keyOf(board);
    const isDue = isLookingDeeper || this.#isDue(known.get(key), (it) => it.exact);
    if (!hints || board.outcome || !isDue) return;
    const note = (value: Analysis, files: number) => {
      // A new search of the same position passes through what the last has bettered.
      const old = known.get(key);
      known.set(key, {
        value: old && knowsMore(old.value, value) ? old.value : value,
        files: Math.max(files, old?.files ?? -1),
      });
    };
    const onProgress = (analysis: Analysis) => {
      note(analysis, -1);
      this.#listener.onFindings();
    };
    const time = isLookingDeeper ? DEEPER_MS : HINT_MS;
    const run = async (signal: AbortSignal) => {
      const analysis = await this.#engine.analyze(gameFrom(board), { time, signal, onProgress });
      note(analysis, signal.aborted && analysis.seconds * 1000 < HINT_MS ? -1 : files);
      if (isLookingDeeper && !signal.aborted) await this.#listener.onDeepEnd();
    };
    return { name: `hints ${key} ${time}`, run };
  }

  /** A review goes a move at a time, so that it can give way, and backwards, since each proof helps the next. */
  #review({ review, lines: [game] }: Session): Job | undefined {
    if (review !== "on") return;
    for (const { board, column } of this.#memory.movesOf(game).reverse()) {
      const job = this.#grade(board, column);
      if (job) return job;
    }
    const opening = openingOf(game);
    if (!opening) return;
    const grade = async (signal: AbortSignal) =>
      (await this.#engine.review(opening, { signal })).opening;
    return this.#seek(
      "opening",
      this.#memory.openings,
      JSON.stringify(opening),
      () => false,
      grade,
    );
  }

  #grade(board: Board, column: number): Job | undefined {
    const grade = async (signal: AbortSignal) =>
      (await this.#engine.review(gameFrom(board, [column]), { signal })).moves[0];
    return this.#seek("grade", this.#memory.grades, keyOf(board, column), (it) => it.exact, grade);
  }

  /** The job of putting what `find` gives into `known`, unless that has it already. */
  #seek<T>(
    kind: string,
    known: Map<string, Finding<T>>,
    key: string,
    isFinal: (value: T) => boolean,
    find: (signal: AbortSignal) => Promise<T | undefined>,
  ): Job | undefined {
    if (!this.#isDue(known.get(key), isFinal)) return;
    const files = this.#files;
    const run = async (signal: AbortSignal) => {
      const value = await find(signal);
      if (value !== undefined && !signal.aborted) known.set(key, { value, files });
    };
    return { name: `${kind} ${key}`, run };
  }

  #isDue<T>(found: Finding<T> | undefined, isFinal: (value: T) => boolean): boolean {
    return !found || (found.files < this.#files && !isFinal(found.value));
  }
}

function knowsMore(one: Analysis, other: Analysis): boolean {
  const proofs = ({ columns }: Analysis) =>
    columns.flatMap((it) => [it?.verdict, it?.plies_to_end]).filter(Boolean).length;
  return (proofs(one) - proofs(other) || one.depth - other.depth) > 0;
}
