/** The forms for the players, the rules, a pasted position and a proof. */

import type { Game, SwapRule } from "fourfold";
import { byId, html } from "./dom.js";
import { PRESETS, presetOf, type Setup } from "./presets.js";
import { boardAt, type Session } from "./session.js";
import { colours } from "./words.js";

const level = byId("level", HTMLSelectElement);
const computer = byId("computer", HTMLSelectElement);
const preset = byId("preset", HTMLSelectElement);
const swap = byId("swap", HTMLSelectElement);
const input = (id: string) => byId(id, HTMLInputElement);

preset.prepend(...Object.keys(PRESETS).map((name) => html("option", {}, name)));

export function fillSettings(session: Session): void {
  level.value = `${session.level ?? ""}`;
  const { first, second } = colours(session);
  byId("you-first", HTMLOptionElement).text = `${first}, first`;
  byId("you-second", HTMLOptionElement).text = second;
  computer.value = session.computer;
  computer.disabled = session.level === undefined;
  for (const name of ["hints", "threats"] as const) input(name).checked = session[name];
}

export function fillRules(game: Game): void {
  const rules = boardAt(game, 0);
  for (const name of ["width", "height", "connect"] as const) input(name).value = `${rules[name]}`;
  input("diagonals").checked = rules.diagonals;
  swap.value = `${game.swap}`;
  preset.value = presetOf(game);
}

/** The rules on the card, which may not be in force yet. */
export function typedRules(): Setup | undefined {
  if (!byId("rules", HTMLFormElement).reportValidity()) return undefined;
  const rules = {
    width: input("width").valueAsNumber,
    height: input("height").valueAsNumber,
    connect: input("connect").valueAsNumber,
    diagonals: input("diagonals").checked,
  };
  return { rules, swap: Number(swap.value) as SwapRule };
}

export function onSettings(change: (settings: Partial<Session>) => void): void {
  byId("players", HTMLFormElement).addEventListener("change", () =>
    change({
      level: level.value ? Number(level.value) : undefined,
      computer: computer.value === "first" ? "first" : "second",
      isLive: true,
    }),
  );
  input("hints").addEventListener("change", () =>
    change({ hints: input("hints").checked, isLookingDeeper: false }),
  );
  input("threats").addEventListener("change", () => change({ threats: input("threats").checked }));
}

export function onRules(apply: (setup: Setup | undefined) => void): void {
  onSubmit("rules", () => apply(typedRules()));
  preset.addEventListener("change", () => apply(PRESETS[preset.value]));
}

export function onPaste(load: (text: string) => void): void {
  onSubmit("paste", () => load(byId("position", HTMLTextAreaElement).value));
}

export function onProof(load: (file: File) => void): void {
  input("proof").addEventListener("change", () => [...(input("proof").files ?? [])].forEach(load));
}

function onSubmit(form: string, act: () => void): void {
  byId(form, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}
