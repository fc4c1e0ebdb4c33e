/** Says what went wrong. */

import { byId, html } from "./dom.js";

const message = byId("message", HTMLElement);

/** Empty text clears the message. */
export function drawMessage(text: string, ...buttons: Node[]): void {
  message.replaceChildren(...(text ? [text, ...buttons] : []));
  if (text) message.scrollIntoView({ block: "nearest" });
}

export function complaint(lead: string, ...buttons: Node[]): (error: unknown) => void {
  return (error) =>
    drawMessage(`${lead}: ${error instanceof Error ? error.message : error}.`, ...buttons);
}

/** A complaint that only a new start can mend. The address and the memory keep the game. */
export function failure(lead: string): (error: unknown) => void {
  const retry = html("button", { type: "button" }, "Retry");
  retry.addEventListener("click", () => location.reload());
  return complaint(lead, retry);
}
