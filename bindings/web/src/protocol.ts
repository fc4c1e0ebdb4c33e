/** The text protocol. */

import { FILE_OPTIONS } from "./files.js";
import { Link, type Platform } from "./link.js";
import type { Protocol, ProtocolOptions } from "./types.js";

const OPTIONS = ["onLine", ...FILE_OPTIONS];

export async function openProtocol(
  platform: Platform,
  options: ProtocolOptions,
): Promise<Protocol> {
  const onLine = options?.onLine;
  if (typeof onLine !== "function") throw new TypeError("onLine must be a function");
  const unknown = Object.keys(options).find((it) => !OPTIONS.includes(it));
  if (unknown) throw new TypeError(`unknown option ${unknown}: the protocol has setoption`);
  const link = await Link.open(platform, "protocol", options);
  link.onLine = onLine;
  return {
    send: (commands) => link.send(commands.split("\n")),
    networkLoaded: link.networkLoaded,
    get bookLoaded() {
      return link.loadBook();
    },
    closed: link.closed,
    close: () => link.close(),
  };
}
