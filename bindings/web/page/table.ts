/** Holds the session, and makes each change to it: in the engine, the address and the view. */

import type { Engine } from "fourfold";
import { readAddress, writeAddress } from "./address.js";
import { fillRules, fillSettings } from "./forms.js";
import {
  awaitsComputer,
  boardAt,
  gameUpTo,
  rulesOf,
  type Session,
  type Wish,
  wholeGame,
} from "./session.js";
import { Thinker } from "./thinker.js";
import { draw, drawMessage } from "./view.js";

/** Whether the browser's Back undoes a change. */
type Entry = "new entry" | "same entry";

export class Table {
  readonly #engine: Engine;
  readonly #thinker: Thinker;
  #session: Session;
  /** Changes wait for the engine to read the game, and each must build on the one before. */
  #changes = Promise.resolve();
  /** Counts Back and Forward. A change that one overtakes would be written to the wrong entry. */
  #navigations = 0;

  private constructor(engine: Engine, session: Session) {
    this.#engine = engine;
    this.#session = session;
    this.#thinker = new Thinker(engine, {
      onFindings: () => draw(this.#session, this.#thinker),
      // The reply shares the entry of the move before it, or Back would only have it played again.
      onMove: (asked, column) =>
        this.change("same entry", (now) => now === asked && after(now, column)),
      onError: complaint("The engine has stopped"),
    });
    fillRules(rulesOf(session));
    this.#show(session);
  }

  /** A table with the game of the page's address, or else with a new game and a message. */
  static async open(engine: Engine): Promise<Table> {
    const read = async (query: string) => fulfil(engine, readAddress(query));
    const session = await read(location.search).catch((error) => {
      complaint(BAD_ADDRESS)(error);
      return read("");
    });
    return new Table(engine, session);
  }

  followAddress(): void {
    const query = location.search;
    this.#navigations += 1;
    this.change("same entry", () => readAddress(query), BAD_ADDRESS);
  }

  play(column: number): void {
    this.change("new entry", (now) => {
      const isLegal = boardAt(now, now.shown).legal_moves.includes(column);
      return isLegal && !awaitsComputer(now) && after(now, column);
    });
  }

  /** Changes what `edit` gives, if anything, and keeps the rest. An error starts with `refusal`. */
  change(
    entry: Entry,
    edit: (now: Session) => Partial<Wish> | false,
    refusal = "That did not work",
  ): void {
    const navigations = this.#navigations;
    const apply = async () => {
      const edited = edit(this.#session);
      if (!edited) return;
      const wish = { ...this.#session, game: wholeGame(this.#session), ...edited };
      const session = await fulfil(this.#engine, wish);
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
  }

  /** Has the thinker do something about the session. */
  ask(act: (thinker: Thinker, session: Session) => void): void {
    act(this.#thinker, this.#session);
    draw(this.#session, this.#thinker);
  }

  #show(session: Session): void {
    // Rules that are being typed outlast a move.
    if (JSON.stringify(rulesOf(session)) !== JSON.stringify(rulesOf(this.#session))) {
      fillRules(rulesOf(session));
    }
    this.#session = session;
    fillSettings(session);
    this.ask((thinker) => thinker.follow(session));
  }
}

const BAD_ADDRESS = "This address holds no game";

export function complaint(lead: string): (error: unknown) => void {
  return (error) => drawMessage(`${lead}: ${error instanceof Error ? error.message : error}.`);
}

async function fulfil(engine: Engine, wish: Wish): Promise<Session> {
  const game = await engine.read(wish.game);
  const session = { ...wish, game, shown: wish.shown ?? game.moves.length };
  boardAt(session, session.shown);
  return session;
}

function after(session: Session, column: number): Partial<Wish> {
  return { game: gameUpTo(session, session.shown, column), shown: undefined };
}
