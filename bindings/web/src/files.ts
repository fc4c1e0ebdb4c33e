/** Where the package's files are, and which options say otherwise. */

import { BOOKS } from "./books.js";
import { causeOf } from "./messages.js";
import type { Address, FileOptions } from "./types.js";

/** The options that the package handles itself, and that the module never sees. */
export const FILE_OPTIONS: readonly string[] = [
  "worker",
  "wasm",
  "network",
  "book",
  "books",
  "onDownload",
] satisfies (keyof FileOptions)[];

export interface Source {
  readonly name: string;
  readonly option: keyof FileOptions;
  /** A function, because a default address throws in a bundle that has no `import.meta.url`. */
  address(): Address;
}

/** An error that also says what to do about it, since a bundler may have left the file behind. */
export function blame({ name, option }: Source, error: unknown): Error {
  return new Error(`${causeOf(error)} (the option "${option}" says where to find ${name})`);
}

// Bundlers find the files by the very spelling `new URL("./name", import.meta.url)`.

export function wasmSource({ wasm }: FileOptions): Source {
  const address = () => wasm ?? new URL("./fourfold.wasm", import.meta.url);
  return { name: "fourfold.wasm", option: "wasm", address };
}

export function networkSource({ network }: FileOptions): Source | undefined {
  if (network === false) return undefined;
  const address = () => network ?? new URL("./fourfold.net", import.meta.url);
  return { name: "fourfold.net", option: "network", address };
}

/** The book for `board`, if there is one. */
export function bookSource({ book, books }: FileOptions, board: string): Source | undefined {
  if (book) return { name: "the book", option: "book", address: () => book };
  const packaged = BOOKS[board];
  if (book === false || !packaged) return undefined;
  const name = `${board}.book`;
  return { name, option: "books", address: books ? () => inFolder(books, name) : packaged };
}

function inFolder(folder: Address, name: string): Address {
  const address = `${String(folder).replace(/\/$/, "")}/${name}`;
  // Node takes a string for a path, so a URL must stay one.
  return folder instanceof URL ? new URL(address) : address;
}
