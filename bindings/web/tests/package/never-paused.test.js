import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const script = fileURLToPath(new URL("../../scripts/never-paused.js", import.meta.url));

/** The script's choice among `names`, which it gets as a module that has nothing else. */
function chosen(names) {
  const leb128 = (n) => (n < 128 ? [n] : [128 + (n % 128), ...leb128(n >> 7)]);
  const sized = (bytes) => [...leb128(bytes.length), ...bytes];
  const text = (it) => sized(Buffer.from(it));
  const functions = [names.length, ...names.flatMap((name, index) => [index, ...text(name)])];
  const section = [...text("name"), 0, ...sized(text("module")), 1, ...sized(functions)];
  const input = Buffer.from([...Buffer.from("\0asm\x01\0\0\0"), 0, ...sized(section)]);
  return execFileSync(process.execPath, [script], { input, encoding: "utf8" }).trim().split("\n");
}

test("Asyncify's list goes by a function's own path, as Rust spells it before and since 1.97", () => {
  const neverPaused = [
    "fourfold::network::Network::from_bytes::h0123456789abcdef",
    "<fourfold[1a2b]::network::Network>::from_bytes",
    "anyhow[3c4d]::error::object_drop::<u8>",
    "<&str as core::fmt::Debug>::fmt::h0123456789abcdef",
    "<&str as core[5e6f]::fmt::Debug>::fmt[1]",
  ];
  const others = [
    "fourfold[1a2b]::solver::search::<fourfold[1a2b]::network::Network>",
    "fourfold[1a2b]::protocol::serve::<dyn core[5e6f]::fmt::Write, hashbrown[7a]::map::HashMap>",
    "<fourfold[1a2b]::search::Search<fourfold[1a2b]::search::table::Table>>::run",
    "fourfold::board::drop_disc::h0123456789abcdef",
    "std[8b]::panicking::catch_unwind::do_call::<u8>",
    "<*mut u8 as core[5e6f]::fmt::Debug>::fmt",
  ];
  assert.deepEqual(chosen([...neverPaused, ...others]), neverPaused);
});
