/** Holds the session, and makes each change to it: in the engine, the address and the view. */

import type { Engine, Rules, Turn } from "fourfold";
import { readAddress, writeAddress } from "./address.js";
import { Downloads } from "./downloads.js";
import { fillRules, fillSettings } from "./forms.js";
import { keyOf, Memory } from "./memory.js";
import { complaint, drawMessage, failure } from "./message.js";
import { awaitsComputer, boardOf, gameUpTo, type Session, take } from "./session.js";
import { Thinker } from "./thinker.js";
import { draw } from "./view.js";

/** Whether the browser's Back undoes a change. */
type Entry = "new entry" | "same entry";
type Edit = (now: Session) => Partial<Session> | Promise<Partial<Session>> | false;

const BAD_ADDRESS = "This address holds no game";

export class Table {
  readonly #engine: Engine;
  readonly #memory = new Memory();
  readonly #thinker: Thinker;
  readonly #downloads: Downloads;
  #session: Session;
  /** Changes wait for the engine to read the game, and each must build on the one before. */
  #changes = Promise.resolve();
  /** Counts Back and Forward. A change that one overtakes would be written to the wrong entry. */
  #navigations = 0;

  private constructor(engine: Engine, session: Session) {
    this.#engine = engine;
    this.#session = session;
    this.#downloads = new Downloads(engine, () => this.#refresh());
    this.#thinker = new Thinker(engine, this.#memory, {
      onFindings: () => this.#refresh(),
      // The reply shares the entry of the move before it, or Back would only have it played again.
      onTurn: (turn, signal) =>
        this.change("same entry", (now) => !signal.aborted && take(now, [turn], engine.read)),
      onDeepEnd: () => this.change("same entry", () => ({ isLookingDeeper: false })),
      onError: failure("The engine has stopped"),
    });
    fillRules(session.lines[0]);
    this.#show(session);
  }

  /** A table with the game of the page's address, or else with a new game and a message. */
  static async open(engine: Engine): Promise<Table> {
    const session = await readAddress(location.search, engine.read).catch((error) => {
      complaint(BAD_ADDRESS)(error);
      return readAddress("", engine.read);
    });
    return new Table(engine, session);
  }

  followAddress(): void {
    const query = location.search;
    this.#navigations += 1;
    this.change("same entry", () => readAddress(query, this.#engine.read), BAD_ADDRESS);
  }

  /** Takes the player's turn on the board that is drawn, which may be a step of an explanation. */
  play(turn: Turn): void {
    this.change("new entry", (now) => {
      const { lesson } = now;
      const step = lesson?.kind === "why" ? lesson.step : 0;
      const steps = this.#memory.whys.get(keyOf(boardOf(now)))?.value?.steps;
      const board = steps?.positions[step] ?? boardOf(now);
      if (awaitsComputer(now) || board.outcome) return false;
      if (turn !== "swap" && !board.legal_moves.includes(turn)) {
        drawMessage(
          turn < board.width ? `Column ${turn + 1} is full.` : `There is no column ${turn + 1}.`,
        );
        return false;
      }
      if (lesson?.kind === "retry" && turn !== "swap")
        return { lesson: { ...lesson, tried: turn } };
      return take(now, [...(steps?.turns.slice(0, step) ?? []), turn], this.#engine.read);
    });
  }

  /** Changes what `edit` gives, if anything, and keeps the rest. An error starts with `refusal`. */
  change(entry: Entry, edit: Edit, refusal = "That did not work"): Promise<void> {
    const navigations = this.#navigations;
    const apply = async () => {
      const edited = await edit(this.#session);
      if (!edited) return;
      const session = { ...this.#session, ...edited };
      drawMessage("");
      this.#show(session);
      const query = writeAddress(session);
      if (query === location.search || navigations !== this.#navigations) return;
      history[entry === "new entry" ? "pushState" : "replaceState"](
        null,
        "",
        location.pathname + query,
      );
    };
    this.#changes = this.#changes.then(apply).catch(complaint(refusal));
    return this.#changes;
  }

  /** Loads a proof, and shows its board unless that is in use. */
  loadProof(file: File, show: (now: Session, rules: Rules) => ReturnType<Edit>): void {
    const load = async (now: Session) => {
      const rules = await this.#engine.loadProof(file);
      this.#downloads.addProof(file.name);
      return (await show(now, rules)) || {};
    };
    this.change("new entry", load, "This proof cannot be read");
  }

  #show(session: Session): void {
    // Rules that are being typed outlast a move.
    const setup = (it: Session) => JSON.stringify(gameUpTo(it.lines[0], 0));
    if (setup(session) !== setup(this.#session)) fillRules(session.lines[0]);
    this.#session = session;
    fillSettings(session);
    this.#downloads.watchBook(boardOf(session));
    this.#refresh();
  }

  #refresh(): void {
    this.#thinker.follow(this.#session, this.#downloads.count());
    draw(this.#session, this.#memory);
  }
}
