/** Starts the engine, and ties the page's controls to the table. */

import { type Engine, startEngine } from "fourfold";
import { onColumn } from "./board.js";
import { byId, setText } from "./dom.js";
import { drawProgress } from "./downloads.js";
import { onPaste, onProof, onRules, onSettings, typedRules } from "./forms.js";
import { onKeys } from "./keys.js";
import { failure } from "./message.js";
import { paste, readOtherWay } from "./paste.js";
import { hasRules, PRESETS, presetOf, type Setup } from "./presets.js";
import {
  backToGame,
  begin,
  goTo,
  neighbour,
  promote,
  removeVariation,
  rulesOf,
  type Session,
  stageOf,
  take,
} from "./session.js";
import { Table } from "./table.js";

/** The level that "Play the computer" starts with. */
const FIRST_LEVEL = 4;
const WHY = { kind: "why", step: 0 } as const;

const step = (now: Session, direction: -1 | 1) => {
  const shown = neighbour(now, direction);
  return shown !== undefined && goTo(now.line, shown);
};

/** What a button changes. Its `data-act` has the name, and then any numbers. */
const ACTIONS: Record<
  string,
  (now: Session, one: number, two: number) => Partial<Session> | false
> = {
  undo: (now) => step(now, -1),
  redo: (now) => step(now, 1),
  go: (_, line, shown) => goTo(line, shown),
  back: backToGame,
  promote,
  "other-reading": readOtherWay,
  challenge: (now) => ({
    level: FIRST_LEVEL,
    computer: stageOf(now).mover === "first" ? "second" : "first",
  }),
  resume: () => ({ isLive: true, lesson: undefined }),
  deeper: (now) => ({ isLookingDeeper: !now.isLookingDeeper }),
  review: () => ({ review: "on" }),
  "stop-review": () => ({ review: "stopped" }),
  why: (now) => ({ lesson: now.lesson?.kind === "why" ? undefined : WHY }),
  allowed: (now) => ({ ...goTo(now.line, now.shown + 1), lesson: WHY }),
  "why-step": (_, step) => ({ lesson: { ...WHY, step } }),
  retry: (_, shown) => ({ ...goTo(0, shown), lesson: { kind: "retry" } }),
  close: () => ({ lesson: undefined }),
};

async function start(engine: Engine) {
  const table = await Table.open(engine);
  const newGame = async (setup: Setup) => ({ ...begin(await engine.read(setup)), isLive: true });

  /** Starts a game under `setup`. If those rules are in force, `otherwise` says what happens. */
  function setUp(setup: Setup | undefined, otherwise: (now: Session) => Setup | false) {
    const edit = (now: Session) => {
      const wanted = setup && (hasRules(now.lines[0], setup) ? otherwise(now) : setup);
      return !!wanted && newGame(wanted);
    };
    table.change("new entry", edit, "These rules cannot be played");
    revealBoard();
  }

  /** The actions that get an entry in the history, since they take a turn or drop some. */
  const entries: Record<string, (column: number) => void> = {
    swap: () => table.play("swap"),
    try: (column) => table.change("new entry", (now) => take(now, [column], engine.read)),
    remove: () => table.change("new entry", removeVariation),
    restart() {
      const typed = typedRules();
      setUp(typed, (now) => PRESETS[presetOf(now.lines[0])] ?? typed ?? false);
    },
  };

  addEventListener("popstate", () => table.followAddress());
  addEventListener("click", ({ target }) => {
    const control =
      target instanceof Element && target.closest("[data-act]:not([aria-disabled=true])");
    if (!control) return;
    const [name = "", ...numbers] = control.getAttribute("data-act")?.split(" ") ?? [];
    const [one = 0, two = 0] = numbers.map(Number);
    if (entries[name]) entries[name](one);
    else table.change("same entry", (now) => ACTIONS[name]?.(now, one, two) ?? false);
    if (control.closest("#review") && numbers.length > 0) revealBoard();
  });
  onColumn((column) => table.play(column));
  onKeys(
    (direction) => table.change("same entry", (now) => step(now, direction)),
    (column) => table.play(column),
  );
  onSettings((settings) => table.change("same entry", () => settings));
  onRules((setup) => setUp(setup, (now) => !!setup?.position && !presetOf(now.lines[0]) && setup));
  onPaste((text) => {
    table.change(
      "new entry",
      (now) => paste(text, now, engine.read),
      "This position cannot be read",
    );
    revealBoard();
  });
  onProof((file) =>
    table.loadProof(file, ({ lines: [game] }, board) => {
      const setup = { rules: rulesOf(board), swap: game.swap };
      return !hasRules(game, setup) && newGame(setup);
    }),
  );

  // Until now a click would have been lost, and a form would have left the page.
  for (const controls of document.querySelectorAll("[inert]")) controls.removeAttribute("inert");
}

/** On a phone, the board is above the panels. */
function revealBoard(): void {
  byId("play", HTMLElement).scrollIntoView({ block: "nearest" });
}

// Under a seed other than 0, the computer varies its play from visit to visit.
startEngine({ seed: Date.now(), onDownload: drawProgress })
  .then(start)
  .catch((error) => {
    setText(byId("status", HTMLElement), "");
    failure("Nothing can be played")(error);
  });
