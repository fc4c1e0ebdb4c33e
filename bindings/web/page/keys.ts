/** The keyboard. */

import { moveFocus } from "./board.js";

/** The fields that need all keys for themselves. */
const TYPED_IN = "textarea, [type=number]";
const DIGITS = [..."1234567890"];
const LETTERS = [..."abcdefghijkl"];

export function onKeys(step: (direction: -1 | 1) => void, play: (column: number) => void): void {
  addEventListener("keydown", (event) => {
    const isIn = (selector: string) =>
      event.target instanceof Element && event.target.matches(selector);
    if (event.altKey || isIn(TYPED_IN)) return;
    const key = event.key.toLowerCase();
    // A list keeps Up, Down and the first letters of its choices.
    const column = Math.max(DIGITS.indexOf(key), isIn("select") ? -1 : LETTERS.indexOf(key));
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      step(key === "z" && !event.shiftKey ? -1 : 1);
    } else if (key === "arrowleft" || key === "arrowright") {
      moveFocus(key === "arrowleft" ? -1 : 1);
    } else if (column >= 0) {
      if (!event.repeat) play(column);
    } else if (!(key === "enter" && event.repeat && isIn("#board *"))) {
      return;
    }
    event.preventDefault();
  });
}
