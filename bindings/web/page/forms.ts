/** The forms for the players, the rules and a pasted position. */

import type { Rules } from "fourfold";
import { byId } from "./dom.js";
import type { Settings } from "./session.js";

const level = byId("level", HTMLSelectElement);
const computer = byId("computer", HTMLSelectElement);
const hints = byId("hints", HTMLInputElement);
const diagonals = byId("diagonals", HTMLInputElement);
const field = (name: "width" | "height" | "connect") => byId(name, HTMLInputElement);

export function fillSettings(settings: Settings): void {
  level.value = `${settings.level ?? ""}`;
  computer.value = settings.computer;
  computer.disabled = settings.level === undefined;
  hints.checked = settings.hints;
}

export function fillRules(rules: Rules): void {
  for (const name of ["width", "height", "connect"] as const) field(name).value = `${rules[name]}`;
  diagonals.checked = rules.diagonals;
}

export function onSettings(change: (settings: Settings) => void): void {
  byId("players", HTMLFormElement).addEventListener("change", () =>
    change({
      level: level.value ? Number(level.value) : undefined,
      computer: computer.value === "first" ? "first" : "second",
      hints: hints.checked,
    }),
  );
}

export function onRules(apply: (rules: Rules) => void): void {
  onSubmit("rules", () =>
    apply({
      width: field("width").valueAsNumber,
      height: field("height").valueAsNumber,
      connect: field("connect").valueAsNumber,
      diagonals: diagonals.checked,
    }),
  );
}

export function onPaste(load: (text: string) => void): void {
  onSubmit("paste", () => load(byId("position", HTMLTextAreaElement).value));
}

function onSubmit(form: string, act: () => void): void {
  byId(form, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}
