/** The module's input and output. Its imports, in `wasm/host.rs`, are functions of this file. */

import type { Coroutine } from "./coroutine.js";

/** How long the module runs before the worker takes in its messages. */
const SLICE_MS = 10;

export interface Host {
  coroutine: Coroutine;
  /** Calls `resume` once the messages that have come are handled. */
  nextTurn(resume: () => void): void;
  print(text: string): void;
  useBook(name: string): void;
}

let host: Host;
/** Lines that have come, and those that are being read, last first: `shift` is slow on long arrays. */
let [arrived, reading]: [string[], string[]] = [[], []];
/** Output waits for the next pause, since a message costs more than an easy search. */
const printed: string[] = [];
let onInput: (() => void) | undefined;
let sliceEnd = 0;
let bookInUse = "";

export function connect(given: Host): void {
  host = given;
}

export function giveLines(lines: string[]): void {
  for (const line of lines) arrived.push(line);
  onInput?.();
}

export function takeLine(): string | undefined {
  if (reading.length === 0) [arrived, reading] = [reading, arrived.reverse()];
  return reading.pop();
}

export function print(text: string): void {
  printed.push(text);
}

export function useBook(name: string): void {
  if (name !== bookInUse) host.useBook(name);
  bookInUse = name;
}

export function flush(): void {
  if (printed.length > 0) host.print(printed.splice(0).join("\n"));
}

/** Pauses the module until there is input, if it asks for that, or else when its slice is over. */
export function pause(forInput: boolean): void {
  host.coroutine.pause(() => {
    if (forInput && arrived.length + reading.length === 0) {
      return sleep((wake) => {
        onInput = wake;
      });
    }
    return performance.now() < sliceEnd ? undefined : sleep(host.nextTurn);
  });
}

async function sleep(until: (wake: () => void) => void): Promise<void> {
  flush();
  await new Promise<void>(until);
  sliceEnd = performance.now() + SLICE_MS;
}
