/** Starts the engine, and ties the page's controls to the table. */

import { type Engine, startEngine } from "fourfold";
import { gameOfLink } from "./address.js";
import { moveFocus, onColumn } from "./board.js";
import { byId, setText } from "./dom.js";
import { onPaste, onRules, onSettings } from "./forms.js";
import { onPlace } from "./review.js";
import { neighbour, rulesOf } from "./session.js";
import { complaint, Table } from "./table.js";

/** The fields that need the keys for themselves. */
const TYPED_IN = "textarea, select, [type=number]";

async function start(engine: Engine) {
  const table = await Table.open(engine);
  const step = (direction: -1 | 1) =>
    table.change("same entry", (now) => {
      const shown = neighbour(now, direction);
      return shown !== undefined && { shown };
    });

  addEventListener("popstate", () => table.followAddress());
  onColumn((column) => table.play(column));
  onKeys(step, (column) => table.play(column));
  onClick("undo", () => step(-1));
  onClick("redo", () => step(1));
  onClick("restart", () =>
    table.change("new entry", (now) => ({ game: { rules: rulesOf(now) }, shown: 0 })),
  );
  onClick("deeper", () =>
    table.ask((it, now) => (it.isLookingDeeper ? it.stopLooking() : it.lookDeeper(now))),
  );
  onClick("start-review", () =>
    table.ask((it, now) => (it.isReviewing ? it.stopReview() : it.review(now))),
  );
  onPlace((shown) => {
    table.change("same entry", () => ({ shown }));
    revealBoard();
  });
  onSettings((settings) => table.change("same entry", () => settings));
  onRules((rules) => {
    table.change(
      "new entry",
      () => ({ game: { rules }, shown: 0 }),
      "These rules cannot be played",
    );
    revealBoard();
  });
  onPaste((text) => {
    table.change(
      "new entry",
      (now) => ({
        game: gameOfLink(text) ?? { position: text, rules: rulesOf(now) },
        shown: undefined,
      }),
      "This position cannot be read",
    );
    revealBoard();
  });

  // Until now a click would have been lost, and a form would have left the page.
  for (const controls of document.querySelectorAll("[inert]")) controls.removeAttribute("inert");

  const arrivals = await Promise.all([
    announce("network", "network", engine.networkLoaded, "hints are rougher and slower"),
    announce("book", "opening book", engine.bookLoaded, "early moves take longer to solve"),
  ]);
  if (arrivals.includes(true)) table.ask((it, now) => it.reconsider(now));
}

/** Tells in the element `id` how a download is going, and gives whether it has arrived. */
async function announce(
  id: string,
  name: string,
  loaded: Promise<void>,
  loss: string,
): Promise<boolean> {
  const note = byId(id, HTMLElement);
  setText(note, `Loading the ${name}…`);
  const hasArrived = await loaded.then(
    () => true,
    () => false,
  );
  setText(note, hasArrived ? "" : `The ${name} did not load, so ${loss}.`);
  return hasArrived;
}

function onClick(id: string, act: () => void): void {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || act());
}

function onKeys(step: (direction: -1 | 1) => void, play: (column: number) => void): void {
  addEventListener("keydown", (event) => {
    if (event.altKey || (event.target instanceof Element && event.target.matches(TYPED_IN))) return;
    const key = event.key.toLowerCase();
    if (!event.ctrlKey && !event.metaKey) {
      if (/^[1-9]$/.test(key) && !event.repeat) play(Number(key) - 1);
      if (key === "arrowleft") moveFocus(-1);
      if (key === "arrowright") moveFocus(1);
    } else if (key === "z" || key === "y") {
      event.preventDefault();
      step(key === "z" && !event.shiftKey ? -1 : 1);
    }
  });
}

/** On a phone, the board is above the panels. */
function revealBoard(): void {
  byId("play", HTMLElement).scrollIntoView({ block: "nearest" });
}

// Under a seed other than 0, the computer varies its play from visit to visit.
startEngine({ seed: Date.now() }).then(start).catch(complaint("Nothing can be played"));
