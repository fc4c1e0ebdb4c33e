/**
 * Prints the functions of a module that are never on the stack during a pause, one on each line.
 *
 * Asyncify adds code to every function that may be on the stack then, and has to assume that any
 * indirect call may pause. A function that is missing here only costs size and speed, but one that
 * is wrongly here corrupts a search. So after a change, add `--pass-arg=asyncify-asserts` to
 * `wasm-opt` in `build.sh` for one run of the tests: such a function then traps.
 *
 * Asyncify's own wildcards are not safe. From Rust 1.97, a name includes its generic arguments, so
 * `*::fmt*` also matches a search that merely has a type from `fmt` among them.
 */

import { buffer } from "node:stream/consumers";

/** How a name may start: with the path of the function, or of the type whose method it is. */
const STARTS = [
  "alloc::fmt::",
  "anyhow::",
  "core::fmt::",
  "core::panicking::",
  "core::ptr::drop_",
  "fourfold::network::",
  "fourfold::search::table::",
  "fourfold::system::memory::",
  "hashbrown::",
  "std::alloc::rust_oom",
  // Not all of `panicking`, since `catch_unwind` could run a search.
  "std::panicking::begin_panic",
  "std::panicking::panic_",
  "std::sys::backtrace::__rust_end_short_backtrace",
  "std::sys::sync::once::",
  "std::thread::spawnhook::",
];

/** How a name may end. Generic arguments end in `>`, so they match neither list. */
const ENDS = ["Drop>::drop", "::drop_slow", "::fmt", "::to_string", "::write_char", "::write_str"];

/** @param {string} name */
function neverPauses(name) {
  // Asyncify would take `*` for a wildcard, and the end of `->` for a bracket.
  if (/\*|->/.test(name)) return false;
  // Hashes, and the `<` before a type, differ between versions of Rust.
  const path = name.replace(/^<+|\[[0-9a-f]+\]|::h[0-9a-f]{16}/g, "");
  return STARTS.some((it) => path.startsWith(it)) || ENDS.some((it) => path.endsWith(it));
}

/**
 * Reads the functions' names from a module's name section.
 * @param {WebAssembly.Module} module
 */
function functionNames(module) {
  const FUNCTIONS = 1;
  const [section] = WebAssembly.Module.customSections(module, "name");
  if (!section) throw new Error("the module has no names");
  const bytes = Buffer.from(section);
  let at = 0;

  /** @returns {number} The next number, in LEB128. */
  function number() {
    const byte = bytes.readUint8(at++);
    return byte < 128 ? byte : byte - 128 + 128 * number();
  }

  function sized() {
    const length = number();
    at += length;
    return bytes.subarray(at - length, at);
  }

  while (number() !== FUNCTIONS) sized();
  const _size = number();
  return Array.from({ length: number() }, () => {
    const _index = number();
    return sized().toString();
  });
}

const module = new WebAssembly.Module(await buffer(process.stdin));
console.log(functionNames(module).filter(neverPauses).join("\n"));
