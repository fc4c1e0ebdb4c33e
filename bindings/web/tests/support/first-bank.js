import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";

const NETWORK = new URL("../../../../networks/any.net", import.meta.url);
const PREAMBLE_BYTES = 13;
const FEATURE_BYTES = 136;

const word = (number) => Buffer.from(Uint32Array.of(number).buffer);

/** The path of a file with the part of the network that the package embeds, until test `t` ends. */
export function firstBankFile(t) {
  const whole = readFileSync(NETWORK);
  const features = Array.from({ length: whole.readUInt32LE(PREAMBLE_BYTES) }, (_, index) =>
    whole.subarray(PREAMBLE_BYTES + 4 + index * FEATURE_BYTES).subarray(0, FEATURE_BYTES),
  ).filter((feature) => feature.readBigInt64LE() >= 0n);
  const preamble = whole.subarray(0, PREAMBLE_BYTES);
  const body = Buffer.concat([preamble, word(features.length), ...features]);

  const folder = mkdtempSync(join(tmpdir(), "fourfold-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "first-bank.net");
  writeFileSync(path, Buffer.concat([body, word(crc32(body))]));
  return path;
}
